import { byId, element, setText } from './dom.ts';
import { showMarks, showTable } from './readings.ts';
import { SettingsForm } from './settings.ts';
import type { SiteModule, Viewer } from './viewer.ts';

/** Matches the media query in style.css. A narrow screen has room for only one card at a time. */
const narrow = matchMedia('(max-width: 760px)');
const cards = ['settings', 'readings'];

/** The bar and the cards around the picture. */
export class Panel {
  readonly #viewer: Viewer;
  readonly #form: SettingsForm;
  readonly #lists = byId<HTMLDetailsElement>('lists-section');
  #revision = -1;

  constructor(module: SiteModule, viewer: Viewer, adapter: string, openDemo: (scene: string) => void) {
    this.#viewer = viewer;
    this.#form = new SettingsForm(byId('controls'), (key, stop) => viewer.set(key, stop));
    for (const name of module.demoNames()) {
      const value = `demo:${name}`;
      byId('demos').append(element('button', { value, onclick: () => openDemo(value) }, name));
    }
    showTable(byId('help'), module.help());
    setText(byId('adapter'), adapter);
    byId('reset').onclick = () => viewer.resetCamera();
    byId('unpick').onclick = () => viewer.unpick();
    for (const card of cards) byId(`toggle-${card}`).onclick = () => this.#show(card, Boolean(byId(card).hidden));
    narrow.onchange = () => this.#showAll(!narrow.matches);
    this.#showAll(!narrow.matches);
  }

  toggle(): void {
    this.#showAll(cards.every((card) => byId(card).hidden));
  }

  refresh(): void {
    this.#viewer.wantsStatistics = this.#lists.open && !byId('readings').hidden;
    if (this.#viewer.revision() === this.#revision) return;
    this.#revision = this.#viewer.revision();
    const { scene, controls, timings, lists, picked, pickedLights } = this.#viewer.panel();
    document.title = scene ? `${scene} · farol` : 'farol';
    setText(byId('scene-name'), scene);
    for (const demo of byId('demos').querySelectorAll('button')) demo.ariaPressed = String(demo.value === scene);
    this.#form.show(controls);
    showTable(byId('timings'), timings);
    showTable(byId('lists'), lists);
    showTable(byId('picked-lights'), pickedLights);
    showMarks(byId<SVGElement>('marks'), picked, pickedLights);
    if (picked && narrow.matches && byId('picked').hidden) this.#showAll(false);
    byId('picked').hidden = !picked;
  }

  #showAll(shown: boolean): void {
    for (const card of cards.toReversed()) this.#show(card, shown);
  }

  #show(card: string, shown: boolean): void {
    if (shown && narrow.matches) {
      this.#showAll(false);
      if (!byId('picked').hidden) this.#viewer.unpick();
    }
    byId(card).hidden = !shown;
    byId(`toggle-${card}`).ariaExpanded = String(shown);
  }
}
