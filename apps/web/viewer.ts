// What viewer.cpp exports. apps/frontend/session.hpp says what each function does.

import type { WasmModule } from '../../web/src/load.ts';

export interface Control {
  key: string;
  group: string;
  label: string;
  help: string;
  kind: 'toggle' | 'menu' | 'slider';
  stop: number;
  stopCount: number;
  names: string[];
  text: string;
  enabled: boolean;
}

/** A position from 0 to 1 across and down the picture. */
export type Place = [x: number, y: number];

export interface Row {
  label: string;
  value: string;
  share: number;
  color?: [red: number, green: number, blue: number];
  place?: Place;
}

export interface PanelContents {
  scene: string;
  controls: Control[];
  timings: Row[];
  lists: Row[];
  picked?: Place;
  pickedLights: Row[];
}

/** Times are in seconds. */
export interface Viewer {
  /** Returns an error message, or an empty string on success. */
  open(scene: string): string;
  report(message: string): void;
  message(): string;
  dismiss(): void;
  resize(width: number, height: number): void;

  pointerDown(id: number, x: number, y: number, pans: boolean): void;
  pointerMove(id: number, x: number, y: number): void;
  pointerUp(id: number): void;
  wheel(notches: number): void;
  key(code: string, down: boolean): boolean;
  releaseAll(): void;
  set(key: string, stop: number): void;
  resetCamera(): void;
  unpick(): void;
  wantsStatistics: boolean;

  update(now: number): boolean;
  record(encoder: GPUCommandEncoder, now: number): void;
  submitted(): boolean;
  finished(now: number): void;
  texture(): GPUTexture | null;
  isSettled(): boolean;
  progress(): number;
  revision(): number;
  panel(): PanelContents;
}

export interface SiteModule extends WasmModule {
  /** Takes its settings from `query`, and throws if one of them has a bad value. */
  Viewer: new (
    device: GPUDevice,
    software: boolean,
    query: URLSearchParams,
    atRest: boolean,
  ) => Viewer;
  stepsPerTick: number;
  demoNames(): string[];
  help(): Row[];
}
