// What the script and the game say to each other. web/messages.rs has the meanings.

type Input =
  | { type: "keyDown"; code: string; printed: string | null }
  | { type: "keyUp"; code: string }
  | { type: "text"; character: string }
  | { type: "mouseMoved"; x: number; y: number }
  | { type: "mouseButton"; button: number; isDown: boolean }
  | { type: "wheel"; x: number; y: number }
  | { type: "padConnected"; pad: number; name: string; isStandard: boolean }
  | { type: "padDisconnected"; pad: number }
  | {
      type: "padButton" | "padAxis";
      pad: number;
      isStandard: boolean;
      index: number;
      value: number;
    }
  | { type: "focus"; hasFocus: boolean };

type PageButton = "reopen" | "downloadRun" | "savePage" | "downloadControls";

type GameEvent =
  | { type: "frame"; elapsedMs: number; hasGpu: boolean }
  | { type: "resize"; width: number; height: number }
  | { type: "texturesLost" | "fullscreenRefused" | "hidden" | "verify" }
  | { type: "fullscreen"; isOn: boolean }
  | { type: "open"; names: string[] }
  | { type: "button"; button: PageButton }
  | { type: "input"; input: Input };

interface Options {
  musicVolume: number;
  effectsVolume: number;
  maxScale: number;
  fullscreen: boolean;
}

interface ControlsGroup {
  name: string;
  actions: { name: string; keys: string[]; pad: string[] }[];
}

interface Verdict {
  isOk: boolean;
  text: string;
  note: string | null;
  json: string;
}

type GameRequest =
  | { type: "start"; title: string; width: number; height: number }
  | { type: "block"; id: string }
  | { type: "date" | "storeKeys" | "pixels" | "tune" }
  | { type: "droppedFile"; index: number }
  | { type: "storeGet" | "storeRemove"; key: string }
  | { type: "storeSet"; key: string; value: string }
  | { type: "download"; name: string }
  | { type: "offer"; name: string; label: string }
  | { type: "triangles"; batches: Batch[] }
  | { type: "texture"; texture: number; width: number; height: number }
  | { type: "sound"; name: string; channels: number; rate: number; volume: number; pan: number }
  | ({ type: "options" } & Options)
  | { type: "caption"; level: string; time: string }
  | { type: "controls"; groups: ControlsGroup[]; padActions: string[] }
  | { type: "subject"; kind: "run" | "level" }
  | ({ type: "verdict" } & Verdict)
  | { type: "status"; text: string; isError: boolean }
  | { type: "warning" | "failure"; text: string };

/** Bytes in the game's memory. They are good only until the request returns. */
type Bytes = Uint8Array<ArrayBuffer>;

interface GameExports {
  memory: WebAssembly.Memory;
  main(argumentCount: number, argumentList: number): number;
  page_event(length: number): number;
}

type Batch = { texture: number; quads: number };
