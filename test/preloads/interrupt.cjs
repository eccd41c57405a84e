// Presses Ctrl-C as soon as the command listens for it and lets the event loop turn. A command that never listens
// is never interrupted.
process.on('newListener', function interrupt(event) {
  if (event !== 'SIGINT') return;
  process.off('newListener', interrupt);
  setImmediate(() => process.kill(process.pid, 'SIGINT'));
});
