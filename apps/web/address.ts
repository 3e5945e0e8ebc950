// The parameters in the page's address. viewer.cpp reads those that are settings.

export const query = new URLSearchParams(location.search);

/** Whether only the canvas is wanted. */
export const bare = query.get('ui') === 'off';

export function sceneInAddress(): string {
  return query.get('scene') || 'demo:atrium';
}

/** Updates the address so that it opens the scene that is shown. A visitor's local files have no address. */
export function putInAddress(scene: string | undefined): void {
  if (scene === sceneInAddress()) return;
  if (scene) query.set('scene', scene);
  else query.delete('scene');
  history.replaceState(null, '', `?${query}`.replace('demo%3A', 'demo:'));
}
