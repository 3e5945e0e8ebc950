// What the page's address asks for.

export const query = new URLSearchParams(location.search);

/** Whether only the canvas is wanted. */
export const bare = query.get('ui') === 'off';

export function sceneInAddress(): string {
  return query.get('scene') || 'demo:atrium';
}

/** So that the address opens what is shown. A visitor's own files have none. */
export function putInAddress(scene: string | undefined): void {
  if (scene === sceneInAddress()) return;
  if (scene) query.set('scene', scene);
  else query.delete('scene');
  history.replaceState(null, '', `?${query}`.replace('demo%3A', 'demo:'));
}
