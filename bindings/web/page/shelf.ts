// Keeps the files that a tab was given, for its reload. Those of a tab that has not used them for a week are dropped.

const KEPT_MS = 7 * 24 * 3600 * 1000;

interface Kept {
  tab: string;
  name: string;
  file: File;
  usedMs: number;
}

function ownTab(): string {
  const tab = sessionStorage.getItem("tab") ?? crypto.randomUUID();
  sessionStorage.setItem("tab", tab);
  return tab;
}

/** Runs one transaction to its end. */
function withShelf(use: (shelf: IDBObjectStore) => void): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("waterline");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: ["tab", "name"] });
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      [transaction.oncomplete, transaction.onabort] = [resolve, reject];
      use(transaction.objectStore("files"));
    };
  });
}

export async function keepFiles(files: File[]): Promise<void> {
  const [tab, usedMs] = [ownTab(), Date.now()];
  await withShelf((shelf) => {
    for (const file of files) shelf.put({ tab, name: file.name.toLowerCase(), file, usedMs } satisfies Kept);
  });
}

export async function keptFiles(): Promise<File[]> {
  const [tab, files]: [string, File[]] = [ownTab(), []];
  await withShelf((shelf) => {
    const all: IDBRequest<Kept[]> = shelf.getAll();
    all.onsuccess = () => {
      for (const kept of all.result) {
        if (kept.tab === tab) {
          files.push(kept.file);
          shelf.put({ ...kept, usedMs: Date.now() });
        } else if (kept.usedMs < Date.now() - KEPT_MS) {
          shelf.delete([kept.tab, kept.name]);
        }
      }
    };
  });
  return files;
}
