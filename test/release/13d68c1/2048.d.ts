declare class InputError extends Error {
    readonly name = "InputError";
    readonly line: number | undefined;
    constructor(message: string, line?: number);
}

type Input = string | Uint8Array | Iterable<Uint8Array>;

interface Title {
    line: number;
    text: string;
}
interface ReadOptions {
    onTitle?: (title: Title) => void;
}

type Key = 'L' | 'R' | 'U' | 'D';
type Board = number[][];
interface Position {
    board: Board;
    score: number;
    moves: number;
}
interface Cell {
    row: number;
    column: number;
}
interface Tile extends Cell {
    value: number;
}
interface Movement {
    from: Cell;
    to: Cell;
    value: number;
    merged: boolean;
}
interface Slide {
    position: Position;
    points: number;
    movements: Movement[];
    moved: boolean;
}

declare function parseBoard(input: Input, options?: ReadOptions): Board;

type RandomState = [number, number, number, number];
interface Random {
    (): number;
    word(): number;
    below(bound: number): number;
    save(): RandomState;
    restore(state: Readonly<RandomState>): void;
}
declare function createRandom(seed: number | Readonly<RandomState>): Random;

type Bot = (position: Position, random: Random) => Key;
interface OwnBot {
    name: string;
    play: Bot;
    hash?: string;
}

interface Spawn {
    position: Position;
    tile: Tile;
}

interface Size {
    rows: number;
    columns: number;
}

interface GameSettings {
    size?: number | string;
    rows?: number;
    columns?: number;
    spawn?: string;
    startTiles?: number;
}
declare function newGame(settings: GameSettings, random: Random): Position;
declare function legalMoves(position: Position): Key[];
declare function slide(position: Position, key: Key): Slide;
declare function spawn(position: Position, settings: GameSettings, random: Random): Spawn;

declare function createBot(name: string, settings?: GameSettings): Bot;

interface ExactSettings extends Omit<GameSettings, 'startTiles'> {
    goal?: number | null;
}
interface ExactOptions {
    signal?: AbortSignal;
    onProgress?: (progress: ExactProgress) => void;
}
interface ExactProgress {
    share: number;
    states: number;
}
interface Exact {
    expectedScore?: number;
    winProbability?: number;
    states: number;
}
declare function exact(settings: ExactSettings, { signal, onProgress }?: ExactOptions): Promise<Exact>;

interface HintSettings {
    bot?: string;
    spawn?: string;
    seed?: number;
}
interface Hint {
    move: Key | null;
    values: Record<Key, number | null>;
    seed?: number;
}
declare function hint(field: Position | Board, settings?: HintSettings): Hint;

interface Move {
    key: Key;
    tile: Tile;
}
interface Session {
    board: Board;
    moves: Move[];
}
declare function makeSession({ board, moves }: Session): string;

interface PlaythroughSettings extends GameSettings {
    seed: number;
    goal?: number | null;
}
declare class Playthrough {
    private constructor();
    readonly settings: PlaythroughSettings;
    readonly keys: string;
    readonly position: Position;
    static start(settings: PlaythroughSettings, keys?: string): Playthrough;
    get won(): boolean;
    get lost(): boolean;
    play(key: Key): {
        game: Playthrough;
        move: Move;
    } | undefined;
    undo(): Playthrough;
    session(): Session;
}

interface Replay {
    score: number;
    moves: number;
    topTile: number;
    board: Board;
}
interface Step {
    position: Position;
    move: Move | null;
    points: number;
}
declare function replay(input: Input, options?: ReadOptions): Replay;
declare function trace(input: Input, options?: ReadOptions): Generator<Step, void>;
declare function parseSession(input: Input, options?: ReadOptions): Session;

declare const ENDINGS: readonly ['won', 'lost', 'capped'];
interface GameRange {
    seed: number;
    first: number;
    count: number;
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

interface Moments {
    count: number;
    sum: string;
    squares: string;
}
interface Mean {
    mean: number;
    low: number | null;
    high: number | null;
}

interface Distribution extends Moments {
    min: number;
    max: number;
    buckets: number[];
}
interface Summary extends Mean {
    sd: number | null;
    min: number;
    p10: number;
    median: number;
    p90: number;
    max: number;
}

interface Tally {
    games: number;
    capped: number;
    score: Distribution;
    moves: Distribution;
    movesToGoal: Distribution;
    scoreAtGoal: Distribution;
    movesToRank: Moments[];
}

interface Shard extends GameRange {
    setup: Setup;
    listGames: boolean;
}
interface ShardResult {
    tally: Tally;
    games: number[];
    seconds: number;
}
interface ShardOptions {
    signal?: AbortSignal;
    onMoves?: (moves: number) => void;
}
interface Runner {
    readonly capacity: number;
    readonly shardSeconds?: number;
    play(shard: Shard, options: ShardOptions): Promise<ShardResult>;
}
type ShardPlayer = (shard: Shard, options?: ShardOptions) => Promise<ShardResult>;
declare function createShardPlayer(ownBots?: readonly OwnBot[]): ShardPlayer;

interface StudyProgress {
    gamesDone: number;
    gamesInAll: number;
    share: number;
    movesPerSecond: number;
    secondsLeft: number;
    atLeast: boolean;
}
interface PlayedGame {
    game: number;
    score: number;
    moves: number;
    topTile: number;
    ending: (typeof ENDINGS)[number];
}
interface Timing {
    seconds: number;
    movesPerSecond: number;
}
interface CoordinatorOptions {
    signal?: AbortSignal;
    onProgress?: (progress: StudyProgress) => void;
    onGames?: (row: number, games: PlayedGame[]) => void;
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

interface RecordSettings extends GameSettings, StoppingRules {
    bot: string | OwnBot;
    seed: number;
    game: number;
}
declare function record(settings: RecordSettings): Session;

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
interface StudyOptions extends CoordinatorOptions {
    runner?: Runner;
}
declare function study(settings?: StudySettings, options?: StudyOptions): Promise<Study>;

interface Timeline {
    moves: number;
    stepAt(moves: number): Step;
}
declare function timeline(input: Input, options?: ReadOptions): Timeline;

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

declare function generate(options?: Omit<GenerateOptions, 'spaced'>): GeneratedTest;
declare function shapes(): {
    name: string;
    description: string;
}[];

declare function validate(input: Input): void;

interface Chart {
    title: string;
    caption: string;
    legend: {
        name: string;
        colour: string;
    }[];
    svg: string;
}
declare function drawCharts({ results }: Study, document?: object): Promise<Chart[]>;

declare function makeCsvReport({ results, seed, partial, scoreNote }: Study): string;

declare function makeHtmlReport(study: Study, document?: object): Promise<string>;

declare function makeTextReport(study: Study, emphasise?: (text: string) => string): string;

interface Table {
    headings: string[];
    rows: string[][];
    labels: number;
}
declare function resultsTable({ results }: Study): Table;
declare function fitsTable({ fits, results }: Study): Table;
declare function fitsVerdict({ fits, wanted }: Study): string;
declare function notes({ results, scoreNote }: Study): string[];

export { InputError, Playthrough, createBot, createRandom, createShardPlayer, drawCharts, exact, fitsTable, fitsVerdict, generate, hint, legalMoves, makeCsvReport, makeHtmlReport, makeSession, makeTextReport, newGame, parseBoard, parseSession, record, replay, resultsTable, shapes, slide, spawn, study, notes as studyNotes, timeline, trace, validate };
export type { Board, Bot, Cell, Chart, Exact, ExactOptions, ExactProgress, ExactSettings, Fit, GameSettings, GenerateOptions, GeneratedTest, Hint, HintSettings, Input, Key, Mean, Move, Movement, OwnBot, PlayedGame, PlaythroughSettings, Position, Random, RandomState, Rate, ReadOptions, RecordSettings, Replay, Result, Runner, Session, Shard, ShardOptions, ShardResult, Slide, Spawn, Step, Study, StudyOptions, StudyProgress, StudySettings, Summary, Table, Tile, TileResult, Timeline, Title };
