// A fight in the fragment of a link: `#fight=1.` and then its files as JSON, in zlib's format, in base64url.
// Browsers do not send a fragment to the server, and zlib's checksum finds a link that was cut or changed.

import { type Files, fromBase64, InputError, isFiles, toBase64 } from './fight';

const PREFIX = '#fight=';
const FORMAT = '1';
export const MOST_LINK_CHARACTERS = 32_000;
const MOST_UNPACKED_BYTES = 1_000_000;

const DAMAGED =
  'This link is damaged, most likely cut short on its way. Ask for it again, or for the fight as a file.';

export function isFightLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Undefined if the fight is too large for a link. */
export async function toFragment(files: Files): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(files)]);
  if (json.size > MOST_UNPACKED_BYTES) return undefined;
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const base64 = toBase64(new Uint8Array(packed));
  const fragment = `${PREFIX}${FORMAT}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return fragment.length <= MOST_LINK_CHARACTERS ? fragment : undefined;
}

async function unpack(base64url: string): Promise<unknown> {
  const packed = fromBase64(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeThrough(limit);
  return new Response(stream).json();
}

export async function fromFragment(fragment: string): Promise<Files> {
  const [, format, payload] = /^#fight=(\d+)\.([\w-]+)/.exec(fragment) ?? [];
  if (payload === undefined || fragment.length > MOST_LINK_CHARACTERS) throw new InputError(DAMAGED);
  if (format !== FORMAT) throw new InputError('This link was made by a newer Studio than this one.');
  const files = await unpack(payload).catch(() => undefined);
  if (!isFiles(files)) throw new InputError(DAMAGED);
  return files;
}
