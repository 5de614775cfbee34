import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './Button';

interface Props {
  title: string;
  large?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, large, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      class={large ? 'large' : undefined}
      aria-label={title}
      onCancel={(event) => {
        // A file chooser inside the dialog sends this event too.
        if (event.target === dialog.current) onClose();
      }}
      onPointerDown={(event) => {
        if (event.target === dialog.current) onClose();
      }}
    >
      <header class="row tight">
        <h2 class="grow">{title}</h2>
        <Button icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="body stack">{children}</div>
    </dialog>
  );
}
