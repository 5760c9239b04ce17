// The page's end of a worker, which holds one table.

import type { Cell } from "../hideseek.js";
import type { Jobs, Pair, Reply, Request, Trace } from "./jobs.js";

// A page on a disk can load no other file, so the worker's script is part of the page.
const script = document.querySelector("#worker")?.textContent ?? "";
const scriptAddress = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

export class Solver {
  readonly #bytes: ArrayBuffer;
  #worker: Worker | null = null;
  /** The request whose reply is awaited. */
  #running: Request | null = null;
  #requestCount = 0;
  /** What `follow` does once the trace that is running has been shown. */
  #followNext: (() => void) | null = null;

  constructor(bytes: ArrayBuffer) {
    this.#bytes = bytes;
  }

  /** A job that is still running is given up, and its promise never settles. */
  run<Job extends keyof Jobs>(job: Job, ...inputs: Parameters<Jobs[Job]>): Promise<ReturnType<Jobs[Job]>> {
    this.giveUp();
    const request: Request = { number: ++this.#requestCount, job, inputs, bytes: this.#worker ? undefined : this.#bytes };
    const worker = (this.#worker ??= new Worker(scriptAddress));
    this.#running = request;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.number !== this.#running?.number) return;
        this.#running = null;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.value as ReturnType<Jobs[Job]>);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        this.close();
        reject(new Error("this browser cannot run the table's reader, which needs WebAssembly with SIMD"));
      };
      worker.postMessage(request);
    });
  }

  /**
   * Traces a pair that keeps moving. A trace that is running is finished, or none would ever be shown
   * while the pair moves faster than that. Of those that come meanwhile, only the last is traced.
   */
  follow(pair: Pair<Cell | null>, show: (trace: Trace) => void): void {
    if (this.#running?.job === "trace") {
      this.#followNext = () => this.follow(pair, show);
      return;
    }
    // An error is shown once the pair has come to rest, and is asked for again.
    const ignore = () => {};
    void this.run("trace", pair).then(show, ignore).then(() => this.#followNext?.());
  }

  /** Stops a job that nobody waits for any more. A trace ends sooner than a new worker would start. */
  giveUp(): void {
    if (this.#running && this.#running.job !== "trace") this.close();
    this.#running = null;
    this.#followNext = null;
  }

  /** Frees the worker. Another job would start a new one. */
  close(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#running = null;
  }
}
