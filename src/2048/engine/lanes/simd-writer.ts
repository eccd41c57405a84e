// Writes a WebAssembly module of one function, for kernels that are unrolled at run time for their rules.
// Binaryen could do this too, but would add megabytes to the page. Opcodes are from the WebAssembly 2.0 standard.

/** A value in the function being written: the index of the local that holds it. */
export type Value = number;

const I32 = 0x7f;
const F64 = 0x7c;
const V128 = 0x7b;
const SIMD = 0xfd;

/** Names without a width work on 16 bytes. */
const VECTOR_OPERATIONS = {
  and: 0x4e,
  andNot: 0x4f,
  or: 0x50,
  xor: 0x51,
  /** Takes the first operand's bits where the third has ones, and the second's elsewhere. */
  select: 0x52,
  /** Looks each byte of the second up in the first. */
  lookUp: 0x0e,
  equal: 0x23,
  /** Signed. */
  greater: 0x27,
  add: 0x6e,
  addUpTo255: 0x70,
  subtract: 0x71,
  min: 0x77,
  max: 0x79,
  /** Rounded up. */
  average: 0x7b,
  abs: 0x60,
  /** Copies a whole number to every lane. */
  spread16: 0x10,
  spread32: 0x11,
  abs16: 0x80,
  add16: 0x8e,
  addUpTo65535: 0x90,
  subtract16: 0x91,
  subtractDownTo0In16: 0x93,
  multiply16: 0x95,
  add32: 0xae,
  subtract32: 0xb1,
  multiply32: 0xb5,
  shiftLeft32: 0xab,
  shiftRight32: 0xad,
  atLeast32: 0x40,
  lowTo16: 0x89,
  highTo16: 0x8a,
  lowTo32: 0xa9,
  highTo32: 0xaa,
  narrowTo16: 0x85,
  narrowTo8: 0x65,
  narrowTo8Unsigned: 0x66,
} as const;

const SCALAR_OPERATIONS = {
  add: [I32, 0x6a],
  subtract: [I32, 0x6b],
  multiply: [I32, 0x6c],
  and: [I32, 0x71],
  or: [I32, 0x72],
  isZero: [I32, 0x45],
  equal: [I32, 0x46],
  lowestBit: [I32, 0x68],
  /** The top bit of each byte of a vector. */
  laneBits: [I32, SIMD, 0x64],
  toFloat: [F64, 0xb7],
  addFloats: [F64, 0xa0],
} as const;

type VectorOperation = keyof typeof VECTOR_OPERATIONS;
/** Each vector operation is a call of its own, as in `code.and(a, b)`. */
export type SimdWriter = Writer & Record<VectorOperation, (...operands: Value[]) => Value>;

/** With `wholes`, the function takes so many i32 in place of its usual parameters. */
export function createSimdWriter(constantsAt: number, wholes?: number): SimdWriter {
  const writer = new Writer(constantsAt, wholes ? new Array(wholes).fill(I32) : [I32, F64]) as SimdWriter;
  for (const name of Object.keys(VECTOR_OPERATIONS) as VectorOperation[])
    writer[name] = writer.vector.bind(writer, name);
  return writer;
}

/** The function is `run(i32, f64): i32`. Each call below appends to it. */
class Writer {
  readonly parameters: Value[];
  private readonly localTypes: number[] = [];
  private readonly code: number[] = [];
  private readonly constants: number[] = [];

  /** Constants are loaded from `constantsAt` on, since V8 is slow to build them. `pin` uses the 16 bytes before. */
  constructor(
    private readonly constantsAt: number,
    private readonly parameterTypes: number[],
  ) {
    this.parameters = [...parameterTypes.keys()];
  }

  vector(operation: VectorOperation, ...operands: Value[]): Value {
    return this.compute(V128, operands, withUnsigned([SIMD], VECTOR_OPERATIONS[operation]));
  }

  /** Takes `width` bytes from each vector in turn. Returns the low halves so mixed, and the high halves. */
  interleave(one: Value, other: Value, width: number): Value[] {
    return [0, 8].map((half) => {
      const sourceOf = (at: number): number =>
        half + 16 * (Math.floor(at / width) % 2) + width * Math.floor(at / (2 * width)) + (at % width);
      return this.compute(V128, [one, other], [SIMD, 0x0d, ...Array.from({ length: 16 }, (_, at) => sourceOf(at))]);
    });
  }

  scalar(operation: keyof typeof SCALAR_OPERATIONS, ...operands: Value[]): Value {
    const [type, ...opcode] = SCALAR_OPERATIONS[operation];
    return this.compute(type, operands, opcode);
  }

  whole(value: number): Value {
    return this.compute(I32, [], [0x41, ...signed(value)]);
  }

  zeros(): Value {
    return this.compute(V128, [], [SIMD, 0x0c, ...new Array<number>(16).fill(0)]);
  }

  /** The vector whose byte i is `byteAt(i)`. */
  table(byteAt: (index: number) => number): Value {
    const address = this.constantsAt + this.constants.length;
    for (let index = 0; index < 16; index++) this.constants.push(byteAt(index) & 0xff);
    return this.load(address);
  }

  bytes(byte: number): Value {
    return this.table(() => byte);
  }

  words(word: number): Value {
    return this.table((index) => word >>> (8 * (index % 4)));
  }

  load(offset: number, base = this.whole(0)): Value {
    return this.compute(V128, [base], [SIMD, 0x00, 4, ...unsigned(offset)]);
  }

  loadByte(offset: number, base: Value): Value {
    return this.compute(I32, [base], [0x2d, 0, ...unsigned(offset)]);
  }

  loadWhole(offset: number, base: Value, bits: 16 | 32 = 32): Value {
    return this.compute(I32, [base], [bits === 16 ? 0x2f : 0x28, 0, ...unsigned(offset)]);
  }

  store(offset: number, vector: Value, base = this.whole(0)): void {
    this.perform([base, vector], [SIMD, 0x0b, 4, ...unsigned(offset)]);
  }

  storeWhole(offset: number, value: Value): void {
    this.perform([this.whole(0), value], [0x36, 2, ...unsigned(offset)]);
  }

  storeFloat(offset: number, value: Value, base: Value): void {
    this.perform([base, value], [0x39, 3, ...unsigned(offset)]);
  }

  /** Forces V8 to compute these now. Otherwise it delays all arithmetic until after all loads, and spills registers. */
  pin(...vectors: Value[]): void {
    for (const vector of vectors) this.store(this.constantsAt - 16, vector);
  }

  /** Gives `variable` a new value, which is how one round of a loop passes something to the next. */
  assign(variable: Value, value: Value): void {
    this.perform([value], [0x21, ...unsigned(variable)]);
  }

  /** Runs `body` if `condition` is not 0. */
  when(condition: Value, body: () => void): void {
    this.perform([condition], [0x04, 0x40]);
    body();
    this.code.push(0x0b);
  }

  /** Repeats `body` until a condition that it passes to `leaveIf` is not 0. */
  loop(body: (leaveIf: (condition: Value) => void) => void): void {
    this.code.push(0x02, 0x40, 0x03, 0x40);
    body((condition) => this.perform([condition], [0x0d, 1]));
    this.code.push(0x0c, 0, 0x0b, 0x0b);
  }

  /** Runs `body` `count` times, with a base address that steps by `stride`. V8 compiles a loop faster than copies. */
  repeat(count: number, stride: number, body: (base: Value) => void): void {
    const base = this.whole(0);
    this.loop((leaveIf) => {
      body(base);
      this.assign(base, this.scalar('add', base, this.whole(stride)));
      leaveIf(this.scalar('equal', base, this.whole(stride * count)));
    });
  }

  /** Folds `value` into a variable that lives across the rounds of a loop. */
  accumulate(operation: VectorOperation, variable: Value, value: Value): void {
    this.assign(variable, this.vector(operation, variable, value));
  }

  /** The module, which exports `run` and imports an `env.memory` of so many 64 KB pages. */
  finish(result: Value, pages: number): Uint8Array {
    this.perform([result], [0x0b]);
    const locals = this.localTypes.flatMap((type) => [1, type]);
    const body = unsigned(this.localTypes.length).concat(locals, this.code);
    const name = (text: string): number[] => sized([...text].map((letter) => letter.charCodeAt(0)));
    const sections = {
      1: [1, 0x60, ...sized(this.parameterTypes), 1, I32], // types
      2: [1, ...name('env'), ...name('memory'), 2, 0, pages], // imports
      3: [1, 0], // functions
      7: [1, ...name('run'), 0, 0], // exports
      10: [1].concat(sized(body)), // code
      11: [1, 0, 0x41, ...signed(this.constantsAt), 0x0b, ...sized(this.constants)], // data
    };
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    return new Uint8Array(
      header.concat(...Object.entries(sections).map(([id, content]) => [Number(id)].concat(sized(content)))),
    );
  }

  private compute(type: number, operands: Value[], instruction: readonly number[]): Value {
    const result = this.parameters.length + this.localTypes.length;
    this.localTypes.push(type);
    this.perform(operands, instruction);
    this.code.push(0x21);
    withUnsigned(this.code, result);
    return result;
  }

  private perform(operands: Value[], instructions: readonly number[]): void {
    const { code } = this;
    // Most kernels are written before JavaScript's optimiser has started, and until then iterators are slow.
    for (let at = 0; at < operands.length; at++) {
      code.push(0x20);
      withUnsigned(code, operands[at]);
    }
    for (let at = 0; at < instructions.length; at++) code.push(instructions[at]);
  }
}

function sized(content: number[]): number[] {
  return unsigned(content.length).concat(content);
}

/** Encodes a number as LEB128. */
function unsigned(value: number): number[] {
  return withUnsigned([], value);
}

function withUnsigned(bytes: number[], value: number): number[] {
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
  return bytes;
}

function signed(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}
