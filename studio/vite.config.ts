import type { Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { defineConfig } from 'vitest/config';
import { manual } from './manual.ts';

/** The browser then loads no script, picture or font from elsewhere. Fetching is for a bestiary alone. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:",
  'worker-src blob:',
  "style-src 'unsafe-inline'",
  'img-src data:',
  'font-src data:',
  'connect-src https: http://localhost:* http://127.0.0.1:*',
].join('; ');

function page(): Plugin {
  return {
    name: 'page',
    apply: 'build',
    enforce: 'post',
    transformIndexHtml: (html) =>
      html.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${POLICY}" /><title>`),
    generateBundle(_, bundle) {
      const index = bundle['index.html'];
      if (index?.type !== 'asset') throw new Error('The page was not built.');
      // The minifier leaves NUL characters in strings, where an HTML parser would replace them.
      const source = String(index.source).replaceAll('\0', '\\x00');
      this.emitFile({ type: 'asset', fileName: 'skirmish.html', source });
      delete bundle['index.html'];
    },
  };
}

export default defineConfig({
  plugins: [manual(), viteSingleFile(), page()],
  test: { testTimeout: 240_000, hookTimeout: 60_000, maxWorkers: 2 },
  server: { fs: { allow: ['..'] } },
  build: {
    outDir: process.env.SKIRMISH_BUILD ?? '../build',
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
    reportCompressedSize: false,
    target: ['chrome123', 'firefox120', 'safari17.5'],
  },
});
