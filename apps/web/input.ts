import type { Place, Viewer } from './viewer.ts';

/** What one notch of a wheel reports, by `deltaMode`: pixels, lines or pages. */
const notch = [100, 3, 1];

/** Passes the canvas's mouse, touch and pen events to the viewer. */
export function passPointers(canvas: HTMLCanvasElement, viewer: Viewer): void {
  const placeOf = (event: PointerEvent): Place => [
    event.offsetX / canvas.clientWidth,
    event.offsetY / canvas.clientHeight,
  ];
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    viewer.pointerDown(event.pointerId, ...placeOf(event), event.button !== 0 || event.shiftKey);
  });
  canvas.addEventListener('pointermove', (event) => viewer.pointerMove(event.pointerId, ...placeOf(event)));
  canvas.addEventListener('pointerup', (event) => viewer.pointerUp(event.pointerId));
  canvas.addEventListener('pointercancel', () => viewer.releaseAll());
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps of the wheel, with Control.
    const gain = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 7 : 1;
    viewer.wheel((-gain * event.deltaY) / notch[event.deltaMode]);
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}

/** Passes the viewer the keys that the focused element does not use. `shortcuts` are the page's own, by key code. */
export function passKeys(canvas: HTMLCanvasElement, viewer: Viewer, shortcuts: Record<string, () => void>): void {
  const held = new Set<string>();
  addEventListener('keydown', (event) => {
    const { code, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return;
    if (target !== canvas && target !== document.body && !/^(Key|Shift|Escape)/.test(code)) return;
    if (!event.repeat) {
      if (code in shortcuts) shortcuts[code]();
      else if (viewer.key(code, true)) held.add(code);
    }
    if (held.has(code)) event.preventDefault();
  });
  addEventListener('keyup', ({ code }) => {
    held.delete(code);
    viewer.key(code, false);
  });
  addEventListener('blur', () => viewer.releaseAll());
}
