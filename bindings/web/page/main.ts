// Loads the viewer, and is its way to the page: files, links, downloads and what is kept through a reload.

import { Baker } from "./baker.js";
import { keepFiles, keptFiles } from "./shelf.js";
import init, { type Page, putFile, Viewer } from "./waterline.js";

const MOST_FILE_MB = 512;
const NO_WEBGPU = `This is a picture of what waterline draws. To draw it live it needs WebGPU, which this browser has not \
got, or has turned off. Try a recent Chrome, Edge, Safari or Firefox, with hardware acceleration on.`;
const INSECURE = "This is a picture of what waterline draws. A browser allows WebGPU only over https, or on localhost.";

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] {
  const found = document.querySelector(tag);
  if (!found) throw new Error(`the page has no ${tag}`);
  return found;
}

const [cover, status, progress, picker] = [element("main"), element("p"), element("progress"), element("input")];

/** The first failure stays, since the rest follow from it. */
function fail(message: string): void {
  if (progress.hidden) return;
  [status.textContent, progress.hidden, cover.hidden] = [message, true, false];
  element("canvas").remove();
}

async function download(): Promise<WebAssembly.Module> {
  const response = await fetch("waterline_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`its program could not be fetched (${response.status})`);
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // Not every static host knows this type.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counted), { headers }));
}

let downloads = Promise.resolve();

/** Browsers drop downloads that come in a burst, so each waits its turn. */
function offer(file: File): void {
  downloads = downloads.then(async () => {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    await new Promise((resume) => setTimeout(resume, 200));
  });
}

/** Null where the browser forbids storage. A visit that has ended the viewer twice becomes a download instead. */
function keptVisit(): string | null {
  try {
    const [visit, failed] = [sessionStorage.getItem("visit"), sessionStorage.getItem("failed")];
    sessionStorage.setItem("failed", failed === "once" ? "before" : "");
    if (failed !== "again" || !visit) return visit;
    offer(new File([JSON.parse(visit).preset], "recovered.toml"));
  } catch {}
  return null;
}

function pageFor({ info }: GPUAdapter, baker: Baker): Page {
  const name = [info.vendor, info.architecture, info.description].filter(Boolean).join(" ");
  return {
    address: location.href.replace(/#.*/, ""),
    adapter: `${name}, WebGPU in ${navigator.userAgent}`,
    isSoftware: info.isFallbackAdapter,
    announce(text) {
      if (element("output").value !== text) element("output").value = text;
    },
    bake: (preset, report) => baker.bake(preset, report),
    download: (file, bytes) => offer(new File([bytes], file)),
    fail(message) {
      if (progress.hidden) return;
      fail(`${message}. Reload the page to go on from where you were.`);
      sessionStorage.setItem("failed", sessionStorage.getItem("failed") === "before" ? "again" : "once");
    },
    keep(visit, isUnsaved) {
      // Storage outlasts a reload but not the tab, and may be full or forbidden. So leaving asks first too.
      window.onbeforeunload = isUnsaved ? (event) => event.preventDefault() : null;
      try {
        sessionStorage.setItem("visit", visit);
        return true;
      } catch {
        return false;
      }
    },
    pause: () => new Promise((resume) => setTimeout(resume)),
    pick: () => picker.click(),
    show() {
      cover.hidden = !progress.hidden;
    },
  };
}

function listen(viewer: Viewer, add: (file: File) => Promise<void>): void {
  const take = async (given: File[]): Promise<void> => {
    const large = given.find((file) => file.size > MOST_FILE_MB * 2 ** 20);
    if (large) return viewer.warn(`${large.name} is larger than a page's limit of ${MOST_FILE_MB} MB`);
    // Copies, since a file on the disk may change before the worker reads it.
    const files = await Promise.all(given.map(async (file) => new File([await file.arrayBuffer()], file.name)));
    await Promise.all(files.map(add));
    viewer.takeFiles(files.map((file) => file.name));
    await keepFiles(files).catch(() =>
      viewer.warn("this browser will not keep files, so a reload would need them again"),
    );
  };
  const takeAll = (files?: FileList | null): void => {
    take([...(files ?? [])]).catch((cause) => viewer.warn(`a file could not be read. ${cause}`));
  };
  picker.onchange = () => {
    takeAll(picker.files);
    picker.value = "";
  };
  // These come before the canvas hears of a drop.
  for (const kind of ["dragover", "drop"] as const) {
    const hear = (event: DragEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      if (kind === "drop") takeAll(event.dataTransfer?.files);
    };
    addEventListener(kind, hear, { capture: true });
  }
  // The link is then taken off the address, so that a reload finds the work that has been done since.
  const follow = (): void => {
    if (location.hash) viewer.follow(location.hash.slice(1));
    history.replaceState(null, "", location.pathname + location.search);
  };
  addEventListener("hashchange", follow);
  follow();
}

async function start(): Promise<void> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return fail(isSecureContext ? NO_WEBGPU : INSECURE);
  const module = await download();
  await init({ module_or_path: module });
  status.textContent = "Compiling its shaders…";
  progress.removeAttribute("value");

  const baker = new Baker(module);
  const add = async (file: File): Promise<void> => {
    putFile(file.name, new Uint8Array(await file.arrayBuffer()));
    baker.add(file);
  };
  await Promise.allSettled((await keptFiles().catch(() => [])).map(add));
  listen(await Viewer.start(element("canvas"), pageFor(adapter, baker), keptVisit()), add);
  element("canvas").focus();
}

start().catch((cause) => fail(`waterline could not start. ${cause}`));
