// A bot answers at once, but a program takes its time. So the thread that plays blocks on a line to another thread,
// which hosts the program, and stays free to watch the clock and to end it.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { BotError } from '../own.js';
import type { Connection } from '../program.js';

/** One end of it, which can be sent to a thread along with its port. */
export interface Line {
  port: MessagePort;
  /** Shared memory: 1 once the reply to the latest request is on the port. */
  isReplied: Int32Array;
  /** How long an answer may take. */
  seconds: number;
}

export type Request = { ask: string } | { end: 'kill' | 'dismiss' };
export type Response = { answer: string } | { fault: string };

export function createLine(seconds: number): [asking: Line, hosting: Line] {
  const { port1, port2 } = new MessageChannel();
  const shared = { isReplied: new Int32Array(new SharedArrayBuffer(4)), seconds };
  return [
    { ...shared, port: port1 },
    { ...shared, port: port2 },
  ];
}

export function connectionOver(line: () => Line): Connection {
  return {
    seconds: line().seconds,
    ask: (question) => request(line(), { ask: question }),
    stop: () => request(line(), { end: 'kill' }),
  };
}

export function request({ port, isReplied }: Line, message: Request): string {
  Atomics.store(isReplied, 0, 0);
  port.postMessage(message);
  // The call that was to wake us for the last reply may come late.
  while (Atomics.load(isReplied, 0) === 0) Atomics.wait(isReplied, 0, 0);
  const response: Response = receiveMessageOnPort(port)?.message;
  if ('fault' in response) throw new BotError(response.fault);
  return response.answer;
}

export function serveLine({ port, isReplied }: Line, respond: (request: Request) => Promise<string>): void {
  port.on('message', async (message: Request) => {
    const response: Response = await respond(message).then(
      (answer) => ({ answer }),
      (error: Error) => ({ fault: error.message }),
    );
    port.postMessage(response);
    Atomics.store(isReplied, 0, 1);
    Atomics.notify(isReplied, 0);
  });
}
