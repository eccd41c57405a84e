// A bot must answer synchronously, but a program cannot. So the thread that plays blocks on a channel to another
// thread, which hosts the program and stays free to enforce its time limit.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { BotError } from '../../bots/own.js';
import type { Connection } from '../program-bot.js';

/** One end of a channel. It can be posted to a thread, with `port` in the transfer list. */
export interface Channel {
  port: MessagePort;
  /** Shared memory: 1 once the reply to the latest request is on the port. */
  isReplied: Int32Array;
  /** How long an answer may take. */
  seconds: number;
}

type Request = { ask: string } | { end: 'kill' | 'close' };
type Response = { answer: string } | { fault: string };

export function createChannel(seconds: number): [client: Channel, server: Channel] {
  const { port1, port2 } = new MessageChannel();
  const shared = { isReplied: new Int32Array(new SharedArrayBuffer(4)), seconds };
  return [
    { ...shared, port: port1 },
    { ...shared, port: port2 },
  ];
}

export function connectionOver(channel: () => Channel): Connection {
  return {
    seconds: channel().seconds,
    ask: (question) => request(channel(), { ask: question }),
    stop: () => request(channel(), { end: 'kill' }),
  };
}

export function request({ port, isReplied }: Channel, message: Request): string {
  Atomics.store(isReplied, 0, 0);
  port.postMessage(message);
  // This is a loop because the `notify` for the previous reply may arrive late.
  while (Atomics.load(isReplied, 0) === 0) Atomics.wait(isReplied, 0, 0);
  const response: Response = receiveMessageOnPort(port)?.message;
  if ('fault' in response) throw new BotError(response.fault);
  return response.answer;
}

export function serveChannel({ port, isReplied }: Channel, respond: (request: Request) => Promise<string>): void {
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
