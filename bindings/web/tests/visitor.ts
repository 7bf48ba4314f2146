// A static server for the built page, and a visitor to it in Chromium. `./dev platforms` gives the two folders.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { after } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const { SITE = "", SCREENSHOTS = "" } = process.env;
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const FLAGS = `--enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader
  --use-angle=swiftshader --disable-gpu-watchdog --disable-quic --disable-background-networking`;
/** It only stops a hang. A software driver takes minutes over the shaders. */
const LONGEST_MS = 400_000;

// From a folder that is not the root, with no special headers, and with no type for wasm.
const server = createServer(({ url = "" }, response) => {
  const name = url.endsWith("/") ? "index.html" : basename(url);
  readFile(join(SITE, name)).then(
    (bytes) =>
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes),
    () => response.writeHead(404).end(),
  );
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
export const ADDRESS = `http://127.0.0.1:${(server.address() as AddressInfo).port}/ocean/`;

const executablePath = execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath, args: FLAGS.split(/\s+/) });
after(async () => {
  await browser.close();
  server.close();
});

/** What the viewer keeps for a reload, which is also how a test sees its state. */
export interface Visit {
  name: string;
  preset: string;
  saved?: string;
  camera: number[] | null;
  time_s: number;
  is_paused: boolean;
}

export class Visitor {
  /** A shader that the browser refuses shows here. */
  readonly complaints: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(LONGEST_MS);
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) this.complaints.push(message.text());
    });
    page.on("dialog", (dialog) => dialog.accept());
  }

  static async with(options: BrowserContextOptions): Promise<Visitor> {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    return new Visitor(await context.newPage());
  }

  async open(address = ADDRESS): Promise<void> {
    await this.page.goto(address);
    await this.shown();
  }

  async shown(): Promise<void> {
    await this.page.waitForSelector("main[hidden], progress[hidden]", { state: "attached" });
    assert.ok(await this.page.isHidden("main"), `${await this.page.textContent("p")}\n${this.complaints.join("\n")}`);
  }

  /** The panel lays a new thing out in one frame, and takes clicks on it in the next. */
  async settle(): Promise<void> {
    for (let frame = 0; frame < 4; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async click(x: number, y: number): Promise<void> {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async until<Found>(look: () => Promise<Found | false | undefined>): Promise<Found> {
    for (const end = Date.now() + LONGEST_MS; Date.now() < end; await this.page.waitForTimeout(300)) {
      const found = await look();
      if (found) return found;
      await this.shown();
    }
    await this.look("gave-up");
    assert.fail(`gave up waiting for ${look}`);
  }

  visit(holds: (visit: Visit) => boolean = () => true): Promise<Visit> {
    return this.until(async () => {
      const visit: Visit | null = JSON.parse(await this.page.evaluate(() => sessionStorage.getItem("visit") ?? "null"));
      return visit !== null && holds(visit) && visit;
    });
  }

  /** Waits for the viewer to say this. */
  hear(words: RegExp): Promise<string> {
    return this.until(async () => {
      const said = (await this.page.textContent("output")) ?? "";
      return words.test(said) && said;
    });
  }

  async type(x: number, y: number, text: string): Promise<void> {
    await this.click(x, y);
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  /** The name and the bytes of what a click gives. */
  async download(x: number, y: number): Promise<[string, Buffer]> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(x, y)]);
    return [download.suggestedFilename(), await readFile(await download.path())];
  }

  async leave(): Promise<void> {
    await this.page.context().close();
    assert.deepEqual(this.complaints, []);
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  look(name: string): Promise<Buffer> {
    return this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  }
}
