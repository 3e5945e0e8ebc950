import { element, setText } from './dom.ts';
import type { Control } from './viewer.ts';

type Setter = (key: string, stop: number) => void;

interface Widget {
  row: HTMLElement;
  show(control: Control): void;
}

/** The browser's own form controls, built from the viewer's description. */
export class SettingsForm {
  readonly #form: HTMLElement;
  readonly #set: Setter;
  #layout = '';
  #widgets: Widget[] = [];

  constructor(form: HTMLElement, set: Setter) {
    this.#form = form;
    this.#set = set;
  }

  show(controls: Control[]): void {
    const layout = JSON.stringify(controls.map(({ key, names }) => [key, names]));
    if (layout !== this.#layout) this.#build(controls);
    this.#layout = layout;
    for (const [i, control] of controls.entries()) this.#widgets[i].show(control);
  }

  #build(controls: Control[]): void {
    const focused = this.#form.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const groups = new Map<string, HTMLElement>();
    this.#widgets = controls.map((control) => {
      const widget = makeWidget(control, this.#set);
      const group = groups.get(control.group) ?? element('fieldset', {}, element('legend', {}, control.group));
      groups.set(control.group, group);
      group.append(widget.row);
      return widget;
    });
    this.#form.replaceChildren(...groups.values());
    if (focused) document.getElementById(focused)?.focus();
  }
}

function makeWidget({ key, label, help, kind, stopCount, names }: Control, set: Setter): Widget {
  const id = `set-${key}`;
  const row = element('div', { className: `control ${kind}`, title: help }, element('label', { htmlFor: id }, label));
  if (kind === 'menu') {
    const menu = element('select', { id }, ...names.map((name) => element('option', {}, name)));
    menu.oninput = () => set(key, menu.selectedIndex);
    row.append(menu);
    return {
      row,
      show({ stop }) {
        // Setting it would disturb a menu that is open.
        if (menu.selectedIndex !== stop) menu.selectedIndex = stop;
      },
    };
  }
  if (kind === 'toggle') {
    const toggle = element('input', { id, type: 'checkbox', role: 'switch' });
    toggle.oninput = () => set(key, Number(toggle.checked));
    row.append(toggle);
    return { row, show: ({ stop, enabled }) => Object.assign(toggle, { checked: stop === 1, disabled: !enabled }) };
  }
  const slider = element('input', { id, type: 'range', max: String(stopCount - 1) });
  const value = element('span', { ariaHidden: 'true' });
  slider.oninput = () => set(key, slider.valueAsNumber);
  row.append(value, slider);
  return {
    row,
    show({ stop, text, enabled }) {
      Object.assign(slider, { valueAsNumber: stop, disabled: !enabled, ariaValueText: text });
      setText(value, text);
    },
  };
}
