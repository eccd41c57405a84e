/** The WebAssembly that the build compiles from NAME.as.ts, in Base64. */
declare module 'kernel:*' {
  const base64: string;
  export default base64;
}
