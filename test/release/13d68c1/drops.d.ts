type RandomState = [number, number, number, number];
interface Random {
    (): number;
    word(): number;
    below(bound: number): number;
    save(): RandomState;
    restore(state: Readonly<RandomState>): void;
}
declare function createRandom(seed: number | Readonly<RandomState>): Random;

declare class InputError extends Error {
    readonly name = "InputError";
    readonly line: number | undefined;
    constructor(message: string, line?: number);
}

type Input = string | Uint8Array | Iterable<Uint8Array>;

interface GenerateOptions {
    seed?: number;
    shape?: string;
    maxSize?: number;
    spaced?: boolean;
}
interface GeneratedTest {
    input: string;
    answer: string;
    shape: string;
    seed: number;
}

interface Title {
    line: number;
    text: string;
}
interface ReadOptions {
    onTitle?: (title: Title) => void;
}

type RuleSet = 'judge' | 'arcade';
type Board = number[][];
type Heading = 'south' | 'north' | 'east' | 'west';
interface State {
    board: Board;
    tank: number;
    burst: number;
    rules: RuleSet;
}
interface Cell {
    row: number;
    column: number;
}
interface Drop extends Cell {
    heading: Heading;
    fate: 'flying' | 'landed' | 'lost';
}
interface Tick {
    drops: Drop[];
    bursts: Cell[];
    board: Board;
}
interface Click {
    state: State;
    ticks: Tick[];
}

interface Case {
    board: Board;
    tank: number;
    burst: number;
    clicks: Cell[];
}
interface Answer {
    tank: number;
    board: Board;
}
declare function makeCases(cases: readonly Case[], { spaced }?: {
    spaced?: boolean;
}): string;
declare function makeAnswer({ tank, board }: Answer): string;

declare function generate(options?: GenerateOptions): GeneratedTest;
declare function shapes(): {
    name: string;
    description: string;
}[];

declare function validate(input: Input): void;

interface Settings {
    rules?: RuleSet;
    burst?: number;
    tank?: number;
}
interface BoardOptions extends ReadOptions, Settings {
}
declare function parseBoard(input: Input, options?: BoardOptions): State;
declare function makeBoard(state: State): string;

interface CampaignSettings {
    seed: number;
    rules: RuleSet;
    size: number;
    burst: number;
    tank: number;
}
declare function campaignLevel(settings: CampaignSettings, level: number, tankLeft?: number): State;
declare function outcome({ board, tank }: State): 'playing' | 'cleared' | 'dry';

declare function click(state: State, row: number, column: number): Click;

interface ReplayOptions extends ReadOptions {
    rules?: RuleSet;
}
type Step = {
    kind: 'start' | 'end';
    state: State;
} | {
    kind: 'tick';
    cell: Cell;
    tick: Tick;
} | {
    kind: 'click';
    cell: Cell;
    state: State;
};
declare function replay(input: Input, options?: ReplayOptions): Generator<Answer, void>;
declare function trace(input: Input, options?: ReplayOptions): Generator<Step, void>;
declare function parseCases(input: Input, options?: ReadOptions): Case[];

interface Limits {
    maxSeconds?: number;
    signal?: AbortSignal;
}

interface LevelOptions extends Settings, Limits {
    clicks: number;
    size?: number;
    seed?: number;
    onProgress?: (progress: LevelProgress) => void;
}
interface LevelProgress {
    seconds: number;
    tried: number;
}
interface Level extends State {
    clicks: number;
    solution: [row: number, column: number][];
    seed: number;
    blobClicksOnly: boolean;
}
declare function findLevel(options: LevelOptions): Promise<Level | null>;

type Objective = 'clicks' | 'tank';

interface SolveOptions extends Limits {
    objective?: Objective;
    maxMegabytes?: number;
    onProgress?: (progress: SolveProgress) => void;
}
interface SolveProgress {
    seconds: number;
    best: number | null;
    bound: number;
}
interface Solution {
    status: 'optimal' | 'best-found' | 'impossible' | 'unknown';
    clicks: [row: number, column: number][];
    tank: number;
    bound: number | null;
    rules: RuleSet;
    burst: number;
    startTank: number;
    objective: Objective;
    blobClicksOnly: boolean;
    dependsOnTies: boolean;
}
declare function solve(state: State, options?: SolveOptions): Promise<Solution>;

export { InputError, campaignLevel, click, createRandom, findLevel, generate, makeAnswer, makeBoard, makeCases, outcome, parseBoard, parseCases, replay, shapes, solve, trace, validate };
export type { Answer, Board, BoardOptions, CampaignSettings, Case, Cell, Click, Drop, GenerateOptions, GeneratedTest, Heading, Input, Level, LevelOptions, LevelProgress, Objective, Random, RandomState, ReadOptions, ReplayOptions, RuleSet, Solution, SolveOptions, SolveProgress, State, Step, Tick, Title };
