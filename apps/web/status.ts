// The page's status, shown to the visitor and exposed to scripts as <body data-state>.

import { byId, setText } from './dom.ts';
import type { Activity } from './loader.ts';

let ended = false;

export function hasEnded(): boolean {
  return ended;
}

/** Says why the page cannot go on. The first reason stands, unless a later one overrules it. */
export function end(message: string, { overrules = false } = {}): void {
  if (ended && !overrules) return;
  showStatus('error', undefined, '');
  ended = true;
  setText(byId('ending-text'), message);
  byId('ending').hidden = false;
  byId('interface').hidden = true;
}

export function showStatus(
  state: 'loading' | 'ready' | 'error',
  activity: Activity | undefined,
  message: string,
): void {
  if (ended) return;
  if (document.body.dataset.state !== state) document.body.dataset.state = state;
  byId('activity').hidden = !activity;
  setText(byId('activity-text'), activity?.text ?? '');
  const bar = byId<HTMLProgressElement>('activity-bar');
  if (activity?.share === undefined) bar.removeAttribute('value');
  else bar.value = activity.share;
  byId('message').hidden = !message;
  setText(byId('message-text'), message);
}
