import fc from 'fast-check';

// Property tests repeat exactly. Set TEST_SEED to try other inputs.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 2048) });
