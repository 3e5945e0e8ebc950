import { element, setText } from './dom.ts';
import type { Place, Row } from './viewer.ts';

function cssColor(color: Row['color']): string {
  return color ? `color(srgb ${color.join(' ')})` : '';
}

export function showTable(table: HTMLTableElement, rows: Row[]): void {
  while (table.rows.length > rows.length) table.deleteRow(-1);
  while (table.rows.length < rows.length) table.insertRow().append(element('th', { scope: 'row' }), element('td'));
  for (const [i, { label, value, share, color }] of rows.entries()) {
    const { cells, style, classList } = table.rows[i];
    setText(cells[0], label);
    setText(cells[1], value);
    classList.toggle('light', color !== undefined);
    style.setProperty('--share', `${100 * share}%`);
    style.setProperty('--light', cssColor(color));
  }
}

/** Circles the picked pixel, and draws a line to each of its lights. */
export function showMarks(overlay: SVGElement, picked: Place | undefined, lights: Row[]): void {
  overlay.replaceChildren();
  if (!picked) return;
  const add = (tag: string, attributes: Record<string, string | number>): void => {
    const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    overlay.append(shape);
  };
  const percents = (place: Place): string[] => place.map((share) => `${100 * share}%`);
  const [x1, y1] = percents(picked);
  for (const { place, color, share } of lights) {
    if (!place) continue;
    const [x2, y2] = percents(place);
    add('line', { x1, y1, x2, y2, stroke: cssColor(color), opacity: 0.3 + 0.7 * share });
    add('circle', { cx: x2, cy: y2, r: 5, stroke: cssColor(color) });
  }
  add('circle', { cx: x1, cy: y1, r: 7, stroke: 'black', 'stroke-width': 5 });
  add('circle', { cx: x1, cy: y1, r: 7, stroke: 'white', 'stroke-width': 2 });
}
