// Watches and limits the shards that a page gives its workers.

/** From the page's next load on. */
export function watchShards(page) {
  return page.addInitScript(() => {
    const watch = { posted: [], allowed: Infinity, fails: false };
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function post(request) {
      if (watch.allowed-- > 0) {
        watch.posted.push(request.input);
        postMessage.call(this, request);
      } else if (watch.fails) this.dispatchEvent(new Event('error'));
    };
    // With one worker, shards end in the order that they were posted.
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 });
    globalThis.watch = watch;
  });
}

/** Lets so many more be played. `then` says whether the rest `'fail'` or `'hang'`. */
export function limitShards(page, allowed, then) {
  return page.evaluate((limit) => Object.assign(globalThis.watch, limit), { allowed, fails: then === 'fail' });
}

/** Since the page was loaded. */
export function playedShards(page) {
  return page.evaluate(() => globalThis.watch.posted);
}
