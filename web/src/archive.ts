// The records in a zip file or a tar file, which may be gzipped.

import { unzipSync } from "fflate";
import { parseTar } from "nanotar";

export interface Member {
  name: string;
  content: () => Uint8Array;
}

/** A file as it was given, and its records in the order of their names. Any other file is its own only member. */
export interface Archive {
  file: File;
  members: Member[];
}

/** A collection of many thousand games is smaller, and a larger file would only fill the memory. */
const MOST_BYTES = 64 << 20;
const RECORD = /(^|\/)[^./][^/]*\.(sgf|gib|ngf|ugf|ugi)$/i;

const tooLarge = () => new Error(`it is larger than ${MOST_BYTES >> 20} MB`);

async function gunzip(file: File) {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > MOST_BYTES) throw tooLarge();
      stream.enqueue(chunk);
    },
  });
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit).getReader();
  const chunks: BlobPart[] = [];
  for (let next; !(next = await reader.read()).done;) chunks.push(next.value.slice());
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** A member is unpacked only when it is chosen. */
function inZip(bytes: Uint8Array): Member[] {
  const members: Member[] = [];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      const content = () => {
        if (originalSize > MOST_BYTES) throw tooLarge();
        return unzipSync(bytes, { filter: (it) => it.name === name })[name];
      };
      members.push({ name, content });
      return false;
    },
  });
  return members;
}

const inTar = (bytes: Uint8Array): Member[] =>
  parseTar(bytes).flatMap(({ name, data }) => (data ? { name, content: () => data.slice() } : []));

export async function archiveOf(given: File): Promise<Archive> {
  if (given.size > MOST_BYTES) throw tooLarge();
  // A file from the disk can no longer be read once it has changed there, so this is a copy.
  const file = new File([await given.arrayBuffer()], given.name);
  return { file, members: await membersOf(file) };
}

async function membersOf(file: File): Promise<Member[]> {
  const bytes = /\.t?gz$/i.test(file.name) ? await gunzip(file) : new Uint8Array(await file.arrayBuffer());
  const list = /\.zip$/i.test(file.name) ? inZip : /\.(tar|tar\.gz|tgz)$/i.test(file.name) && inTar;
  if (!list) return [{ name: file.name.replace(/\.gz$/i, ""), content: () => bytes }];
  const members = list(bytes).filter(({ name }) => RECORD.test(name));
  if (!members.length) throw new Error("it holds no record");
  return members.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}
