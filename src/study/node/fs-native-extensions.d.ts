// The package has no types of its own. Its version is pinned, since 1.6.0 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  const extensions: {
    /** Takes an exclusive lock on a file that is open for writing. False if another descriptor holds it. */
    tryLock(descriptor: number): boolean;
  };
  export default extensions;
}
