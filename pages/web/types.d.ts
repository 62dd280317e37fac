// What views.py sends, and what the scripts pass among themselves. Only the type check reads this.

interface Player { name: string; initials: string; colour: string; ink: string }
interface Place { id: string; x: number; y: number; label: string; kind: string; width: number; heat?: number }
interface Arrow { start: string; end: string; kind: string }
/** How a track or a named value is told from the others on the board. */
interface SpaceKey { name: string; sign: string; colour: string; ink: string }
interface SpaceTrack extends SpaceKey { start: string; words: SpaceKey[]; is_per_player: boolean }
interface Face { name: string; cost: string; gain: string; fields: [label: string, value: string][]; text: string }
interface Board {
  places: Place[]; arrows: Arrow[]; legend: [string, string][]; row_labels: string[]; column_labels: string[]; winding: boolean; links: [string, string][]; everyone_has_a_place: boolean;
  hexes: boolean; grows: boolean; tracks: SpaceTrack[]; faces: Face[]; phases: string[];
}
interface Scene {
  tokens: (string | null)[]; badges: string[]; remarks: string[]; items: string[]; piles: Cards[]; marks: [place: string, marks: Mark[]][];
  closed: string[]; walls: string[]; words: [seat: number, track: string, word: string][]; sitting_out: number[]; phase: string;
}
type Mark = [track: number, seat: number, text: string];
type Cards = [label: string, seat: number, cards: [string, number][], hidden: number, unsure: boolean, seenBy: string, place: string, tracks: string[][], onTop: number, beneath: number];
interface Box { x: number; y: number; width: number; height: number }
/** Something that lies on a space. It is drawn round the origin. */
interface Thing { node: SVGElement; width: number; meaning: string }
interface Moment { seat: number; out: boolean[]; scene: Scene; tracks: number[][]; table: number[]; unsure: [number, number][] }

interface Row { action: string; round?: number; player?: string; cells?: Record<string, string>; tracks?: Record<string, number>; note?: string }
interface Entry { id?: string; kind?: string; target?: number; row?: Row }

type Unless = Record<string, string>[];
interface Choice { value: string; label: string; steps: number; after: string; unless: Unless; weight: number }
interface Question {
  cell: string; label: string; kind: "die" | "place" | "choice" | "number" | "draw" | "some"; options: Choice[]; optional: boolean;
  unseen: boolean; unless: Unless; start: number | string; is_a_guess?: boolean; is_a_track: boolean; joiner: string; typed: boolean; sides: number; sizes: [number, number]; seat?: number | null; is_sealed?: boolean;
}
interface Tree { questions: Question[]; nodes: [question: number, leads: Record<string, number | null>][] }
interface Offer { id: string; label: string; row: Row; questions: Question[]; key: string; instead: string; main: boolean; hidden: boolean; hint: string; tree?: Tree }
interface Prompt { heading: string; seat: number; offers: Offer[]; is_face_down?: boolean }

interface SessionView { session: string; seq: number; players: Player[]; board: Board; tracks: string[]; table_tracks: string[] }
interface LogView { session: string; seq: number; last_ids: string[]; revisions: { seq: number; gesture: string; words: string }[]; own?: string[] }
interface TableView extends SessionView, LogView {
  round: number; actions: string[]; play_seq: number; heading: string; last: string; news: string;
  stranded: number; prompts: Prompt[]; counting: Offer[]; moment: Moment; recent: [string, string][]; undo: string; redo: string;
  held: Held[]; pad: { round: number; scored: number[]; keys: string[]; lead: number } | null; isBlind?: boolean;
  secret_seats: number[]; shown: (Partial<TableView> & { show: string }) | null;
}
interface Held { key: number; text: string; reason: string; asks_whose: boolean; is_secret: boolean }
interface Preview { completions: string[]; steps: [sentence: string, finding: string][]; refusal: string; growth: [label: string, line: string, unread: string] | null }
interface Dial { key: string; label: string; value: number | boolean | string | null; options: Record<string, string> }
interface Changes { dials: Dial[]; versions: [id: string, name: string][] }
interface Vocabulary {
  offers: (Offer & { needs_player: boolean; secret_cells: string[]; sets_up: boolean; is_open_to_two: boolean })[]; words: string[]; telling_words: string[]; help: [example: string, meaning: string][];
}
interface Step extends Moment {
  round: number; turn: number; text: string; note: string; photo: string | null; finding: string; marks: string[];
  shown: [number, number[], string, string[]][]; changes: Record<number, number[]>; scene_changes: Record<string, any>; key: number; action: string;
}
interface ReplayView extends SessionView {
  steps: Step[]; start: number; live: boolean; autoplay?: boolean; has_bots: boolean; marks: Record<string, string>; stale: number[];
  chances: [number, number[]][] | null; show: string; has_secrets: boolean;
  stakes: { steps: [step: number, seat: number, stakes: number][]; deciding: [step: number, words: string][]; left_out: number } | null;
}
interface WeighedOption { label: string; win_chance: number; low: number; high: number; place: string; taken: boolean }
interface Advice { player: string; seat: number; question: string; options: WeighedOption[]; method: string; is_ahead: boolean }
interface AdviceHooks { view(): ReplayView; position(): number; go(step: number): void; onPlaces(options: WeighedOption[], seat?: number): void }
interface PickerView {
  board: Board; values: Record<string, string[][]>; edits?: number;
  tools: { key: string; label: string; kind: string; sign: string; jumps: boolean }[];
}
interface CodeRemark { line: number | null; message: string }
interface CodeView { text: string; label: string; names: [word: string, meaning: string][]; mistake: CodeRemark | null; warnings: CodeRemark[] }
interface Series { label: string; format(value: number): string; points(): number[][][]; range?: number[]; ofTable?: boolean; smooth?: boolean }

/** What the tap board lends to a question's controls. */
interface Hands {
  typed: string; faces: Face[]; render(): void; keepDraft(): void; answer(index: number, value: string): unknown; tap(control: string, event: Event): void;
  button(control: string, action: () => unknown, attributes: object, ...content: unknown[]): HTMLButtonElement;
  restart(): void; choose(offer: Offer): unknown; chooseSeat(seat: number | null): void; rollForMe(): unknown; send(entry: Entry): void;
}
interface LineHooks { vocabulary(): Vocabulary | null; isOffline(): boolean; onSend(line: string): boolean }
/** What the page around the tap board tells it, and wants to hear. */
interface Setting { isOwnPage?: boolean; trouble?: string; onTrouble?(message: string): unknown; onBuild?(build: string): unknown }

interface Sending { photo?: string; seen: number | null; anyway?: boolean; line?: string; why?: string; mends?: number; dismisses?: number[]; text?: string }
interface Parcel extends Sending {
  key: string; url: string; entry: Entry; order: number; madeAt: number; at: number | null; waited?: boolean; tried?: boolean; withdrawn?: boolean; is_in_a_file?: boolean;
}
interface Reply { trouble?: string; problem?: string; message?: string; view?: any; build?: string }
interface Arrival { fresh?: boolean; stored?: Parcel | null }
interface LinkOptions {
  url: string; everyMs: number; listens?: boolean; seen(): number | string; show(): string;
  onView(view: any, arrival: Arrival): void; onAnswer(reply: Reply, sent: Parcel): void; onTrouble(message: string): void;
  trouble?: string; onWaiting?(): void; onBuild?(build: string): unknown;
}

type SetState = (name: string, value: unknown) => void;
interface Mounted { update(data: any): void; stop?(): void }

interface Window { playtraceMended?: boolean; playtraceLinks?: Set<string> }
declare const Plotly: any;

// What seat_view.py and host_view.py send.
interface SeatQuestion { token: string; may_reconsider: boolean; kind: "choice" | "place" | "some" | "number"; about: string; title: string; options: [label: string, hint: string][]; bounds: [number, number] }
interface SeatView extends SessionView {
  seat: number; round: number; heading: string; is_over: boolean; trouble: string; moment: Moment; question: SeatQuestion | null; bot_names: string[];
  news: { at: number; round: number; seat: number; text: string; is_notice: boolean; shown: Step["shown"]; seen: string[] }[];
  so_far: { dice: string[]; cards: string[] }; holders: { bot: string; stand_in: string; is_on_a_phone: boolean }[];
  host?: { pass_to: number; is_shared: boolean; has_links: boolean; links: [link: string, code: string][]; is_quick: boolean; rewinds: number; can_take_back: boolean; has_changed_rules: boolean };
}
interface SeatHooks { query(): Record<string, string>; onView(view: SeatView): void; onTrouble(trouble: string): void }
