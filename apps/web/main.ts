import createModule from 'farol-wasm';
import type { Source } from '../../web/src/source.ts';
import { bare, putInAddress, query, sceneInAddress } from './address.ts';
import { openGpu } from './device.ts';
import { byId } from './dom.ts';
import { acceptDrops } from './drop.ts';
import { passKeys, passPointers } from './input.ts';
import { Loader } from './loader.ts';
import { Panel } from './panel.ts';
import { Screen } from './screen.ts';
import { end, hasEnded, showStatus } from './status.ts';
import type { SiteModule } from './viewer.ts';

function fail(error: unknown): void {
  end(error instanceof Error ? error.message : `farol has stopped: ${error}`);
}

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

async function start(): Promise<void> {
  const [{ device, name, software }, module] = await Promise.all([openGpu(), createModule<SiteModule>()]);
  // A call may fail before the browser reports the loss that caused it, so this message replaces any other.
  device.lost.then(({ message }) =>
    end(`The GPU device was lost, and the picture with it. ${message}`, { overrules: true }),
  );
  device.onuncapturederror = ({ error }) => end(`The GPU device failed. ${error.message}`);

  // Without the panel an animation could not be paused, so the file is shown at rest, as `farol render` shows it.
  const viewer = new module.Viewer(device, software, query, bare);
  const canvas = byId<HTMLCanvasElement>('picture');
  const screen = new Screen(canvas, device, viewer);
  const loader = new Loader(module, device, viewer);
  let awaitsPicture = false;

  async function open(source: Source | Promise<Source>): Promise<void> {
    if (!(await loader.open(source))) return;
    awaitsPicture = true;
    putInAddress(typeof source === 'string' ? source : undefined);
  }

  const panel = bare ? undefined : new Panel(module, viewer, software ? `${name}, in software` : name, open);
  const chooser = byId<HTMLInputElement>('chooser');
  chooser.onchange = () => {
    if (chooser.files?.length) open(Array.from(chooser.files));
    chooser.value = '';
  };
  byId('open').onclick = () => chooser.click();
  byId('save').onclick = () => screen.save();
  byId('dismiss').onclick = () => viewer.dismiss();
  acceptDrops(open);
  passPointers(canvas, viewer);
  passKeys(canvas, viewer, { KeyH: () => panel?.toggle(), KeyP: () => screen.save() });

  function tick(): void {
    if (hasEnded()) return;
    screen.tick(module.stepsPerTick);
    panel?.refresh();
    const message = viewer.message();
    const share = viewer.progress();
    const settled = viewer.isSettled();
    if (settled || message) awaitsPicture = false;
    const drawing = awaitsPicture || share < 1 ? { text: 'Drawing', share: share < 1 ? share : undefined } : undefined;
    const loading = loader.activity || awaitsPicture;
    // The state stays `error` if a message is dismissed and there is no scene to go back to.
    const failed = message || (!loading && !viewer.texture());
    showStatus(failed ? 'error' : loading ? 'loading' : 'ready', loader.activity ?? drawing, message);
    canvas.ariaBusy = String(!settled);
    nextFrame().then(tick).catch(fail);
  }

  open(sceneInAddress());
  tick();
}

byId('interface').hidden = bare;
document.body.classList.toggle('bare', bare);
byId('reload').onclick = () => location.reload();
start().catch(fail);
