// What the thread runs that hosts a program for `loadBot`.
import { parentPort, workerData } from 'node:worker_threads';
import type { BotFile } from './bot-file.js';
import { ProgramHost } from './host.js';
import type { Line } from './line.js';
import { replyOf } from './reply.js';

const { bot, line }: { bot: BotFile; line: Line } = workerData;
const host = new ProgramHost(bot, { hasNamedPipes: true });
host.serve(line);
const start = async (): Promise<void> => host.start().started();
void replyOf(start()).then((reply) => parentPort?.postMessage(reply));
