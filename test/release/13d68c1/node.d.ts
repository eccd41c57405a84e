type RandomState = [number, number, number, number];
interface Random {
    (): number;
    word(): number;
    below(bound: number): number;
    save(): RandomState;
    restore(state: Readonly<RandomState>): void;
}

declare class InputError extends Error {
    readonly name = "InputError";
    readonly line: number | undefined;
    constructor(message: string, line?: number);
}

interface GenerateOptions {
    seed?: number;
    shape?: string;
    maxSize?: number;
    spaced?: boolean;
}

type Verdict = 'AC' | 'WA' | 'PE' | 'RE' | 'TLE';
interface Difference {
    line: number;
    column: number;
    expected: string | null;
    actual: string | null;
}

interface FileVerdict {
    file: string;
    verdict: Verdict;
}
interface StressPass {
    verdict: 'AC';
    seed: number;
    runs: number;
    files?: FileVerdict[];
}
interface StressFailure extends Omit<StressPass, 'verdict'> {
    verdict: Exclude<Verdict, 'AC'>;
    shape?: string;
    file?: string;
    input: string;
    expected: string;
    actual: string;
    difference: Difference | null;
    stderr: string;
    originalLines: number;
    notes: string[];
}
type StressResult = StressPass | StressFailure;
type StressProgress = ({
    stage: 'testing';
    done: number;
    total: number;
} & Partial<FileVerdict>) | {
    stage: 'shrinking';
    verdict: Verdict;
    lines: number;
    seconds: number;
};

declare function fileChunks(path: string): Generator<Uint8Array, void>;

interface PageServer {
    url: string;
    close(): Promise<void>;
}
declare function servePage({ port }?: {
    port?: number;
}): Promise<PageServer>;

interface WorkerOptions {
    threads?: number;
    bots?: readonly string[];
    signal?: AbortSignal;
    onNotice?: (notice: string) => void;
}
declare function runWorker(url: string, options?: WorkerOptions): Promise<void>;

type Game = '2048' | 'drops';

interface StressOptions extends GenerateOptions {
    game: Game;
    command: readonly string[];
    runs?: number;
    inputs?: readonly string[];
    timeLimit?: number;
    shrinkTime?: number;
    signal?: AbortSignal;
    onProgress?: (progress: StressProgress) => void;
}
declare function stress(options: StressOptions): Promise<StressResult>;

type Key = 'L' | 'R' | 'U' | 'D';
type Board = number[][];
interface Position {
    board: Board;
    score: number;
    moves: number;
}

type Bot = (position: Position, random: Random) => Key;
interface OwnBot {
    name: string;
    play: Bot;
    hash?: string;
}

interface BotFile {
    path: string;
    hash: string;
}
type BotModule = OwnBot & BotFile;
declare function loadBot(name: string): Promise<BotModule>;

interface Size {
    rows: number;
    columns: number;
}

interface Setup extends Size {
    bot: string;
    botHash?: string;
    spawn: string;
    startTiles: number;
    goal: number | null;
    maxMoves: number;
}
interface StoppingRules {
    startTiles?: number;
    goal?: number | null;
    maxMoves?: number;
}

type Range = readonly [low: number, high: number];
interface StudySettings extends StoppingRules {
    sizes?: string | readonly (string | number)[];
    bots?: readonly (string | OwnBot)[];
    spawns?: readonly string[];
    games?: number;
    seed?: number;
    wantWin?: string | Range;
    wantMoves?: string | Range;
}
interface Wishes {
    win?: Range;
    moves?: Range;
}

interface Mean {
    mean: number;
    low: number | null;
    high: number | null;
}

interface Summary extends Mean {
    sd: number | null;
    min: number;
    p10: number;
    median: number;
    p90: number;
    max: number;
}

interface StudyProgress {
    gamesDone: number;
    gamesInAll: number;
    share: number;
    movesPerSecond: number;
    secondsLeft: number;
    atLeast: boolean;
}
interface Timing {
    seconds: number;
    movesPerSecond: number;
}

interface Rate {
    value: number;
    low: number;
    high: number;
}

interface Fit extends Size {
    bot: string;
    spawn: string;
    goal: number;
    winRate: Rate;
    movesToGoal: Mean;
    match: 'yes' | 'borderline' | 'nearest';
}

interface Result extends Setup {
    games: number;
    won: number;
    lost: number;
    capped: number;
    winRate: Rate | null;
    score: Summary | null;
    moves: Summary | null;
    lowerBound: boolean;
    movesToGoal: Summary | null;
    scoreAtGoal: Summary | null;
    tiles: TileResult[];
}
interface TileResult {
    tile: number;
    reached: number;
    rate: Rate;
    moves: Mean;
}

interface Study {
    format: 1;
    engine: number;
    seed: number;
    partial: boolean;
    command: string;
    scoreNote?: string;
    results: Result[];
    wanted?: Wishes;
    fits?: Fit[];
    timing: Timing;
}

declare function writeReport(path: string, study: Study): Promise<void>;

interface NodeStudySettings extends Omit<StudySettings, 'bots'> {
    bots?: readonly string[];
}
interface NodeStudyOptions {
    threads?: number;
    redis?: string;
    checkpoint?: string;
    gamesOut?: string;
    signal?: AbortSignal;
    onProgress?: (progress: StudyProgress) => void;
    onNotice?: (notice: string) => void;
    onStop?: (study: Study) => void;
}
declare function study(settings?: NodeStudySettings, options?: NodeStudyOptions): Promise<Study>;

declare const LAYOUTS: {
    kattis: {
        folder: string;
        answer: string;
    };
    oj: {
        folder: string;
        answer: string;
    };
};
interface WriteTestsOptions extends GenerateOptions {
    game: Game;
    outDir: string;
    count?: number;
    layout?: keyof typeof LAYOUTS;
    signal?: AbortSignal;
    onProgress?: (progress: {
        done: number;
        total: number;
    }) => void;
}
interface WrittenTests {
    seed: number;
    files: string[];
}
declare function writeTests(options: WriteTestsOptions): Promise<WrittenTests>;

export { InputError, fileChunks, loadBot, runWorker, servePage, stress, study, writeReport, writeTests };
export type { NodeStudyOptions, NodeStudySettings, PageServer, StressOptions, StressProgress, StressResult, Verdict, WorkerOptions, WriteTestsOptions, WrittenTests };
