export { Playthrough, type PlaythroughSettings } from '../2048/playthrough.js';
export { type Timeline, timeline } from '../2048/timeline.js';
