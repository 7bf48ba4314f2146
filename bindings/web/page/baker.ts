// The page's end of the worker that bakes coasts.

export interface Order {
  module: WebAssembly.Module;
  /** Those that the worker has not had yet. */
  files: File[];
  preset: string;
}

/** The share that is done, a refusal, or the bake. */
type Answer = number | string | Uint8Array;

export class Baker {
  private readonly files = new Map<string, File>();
  private unsent: File[] = [];
  private worker: Worker | undefined;
  /** Rejects the bake that is running. */
  private giveUp: (() => void) | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  add(file: File): void {
    this.files.set(file.name.toLowerCase(), file);
    this.unsent = [...this.unsent.filter((old) => old.name.toLowerCase() !== file.name.toLowerCase()), file];
  }

  bake(preset: string, report: (done: number) => void): Promise<Uint8Array> {
    this.giveUp?.();
    if (!this.worker) this.unsent = [...this.files.values()];
    this.worker ??= new Worker("worker.js", { type: "module" });
    const { worker } = this;
    worker.postMessage({ module: this.module, files: this.unsent.splice(0), preset } satisfies Order);
    return new Promise((resolve, reject) => {
      this.giveUp = () => {
        worker.terminate();
        [this.worker, this.giveUp] = [undefined, undefined];
        reject();
      };
      worker.onerror = this.giveUp;
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if (typeof data === "number") return report(data);
        this.giveUp = undefined;
        return typeof data === "string" ? reject(data) : resolve(data);
      };
    });
  }
}
