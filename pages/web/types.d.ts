// What views.py sends, and what the scripts pass among themselves. Only the type check reads this.

interface Player { name: string; initials: string; colour: string; ink: string }
interface Place { id: string; x: number; y: number; label: string; kind: string; heat?: number }
interface Arrow { start: string; end: string; kind: string }
interface Board { places: Place[]; arrows: Arrow[]; legend: [string, string][]; row_labels: string[]; column_labels: string[]; winding: boolean }
interface Scene { tokens: (string | null)[]; badges: string[]; remarks: string[]; items: string[] }
interface Moment { seat: number; out: boolean[]; scene: Scene; tracks: number[][] }

interface Row { action: string; round?: number; player?: string; cells?: Record<string, string>; tracks?: Record<string, number>; note?: string }
interface Entry { id?: string; kind?: string; target?: number; row?: Row }

type Unless = Record<string, string>[];
interface Choice { value: string; label: string; steps: number; after: string; unless: Unless }
interface Question { cell: string; label: string; kind: "die" | "place" | "choice" | "number"; options: Choice[]; optional: boolean; unseen: boolean; unless: Unless; start: number }
interface Offer { id: string; label: string; row: Row; questions: Question[]; key: string; instead: string; main: boolean; hidden: boolean }
interface Prompt { heading: string; seat: number; offers: Offer[] }

interface SessionView { session: string; seq: number; players: Player[]; board: Board; tracks: string[] }
interface TableView extends SessionView {
  round: number; play_seq: number; revision: { seq: number; words: string }; heading: string; last: string; news: string;
  stranded: number; prompts: Prompt[]; moment: Moment; recent: [string, string][]; undo: string; redo: string;
}
interface Step extends Moment {
  round: number; turn: number; text: string; note: string; finding: string; marks: string[];
  shown: [number, number[], string][]; changes: Record<number, number[]>; key: number;
}
interface ReplayView extends SessionView {
  steps: Step[]; start: number; live: boolean; has_bots: boolean; marks: Record<string, string>; stale: number[];
  chances: [number, number[]][] | null;
}
interface PickerView {
  board: Board; values: Record<string, string[][]>; edits?: number;
  tools: { key: string; label: string; kind: string; sign: string; jumps: boolean }[];
}
interface Series { label: string; format(value: number): string; points(): number[][][]; range?: number[]; smooth?: boolean }

interface Sending { seen: number | null; anyway?: boolean }
interface Parcel extends Sending { key: string; url: string; madeAt: number; tendedAt?: number; entry: Entry; problem?: string; message?: string }
interface Reply { trouble?: string; problem?: string; message?: string; view?: any }
interface Arrival { fresh?: boolean; stored?: Parcel | null }
interface LinkOptions {
  url: string; everyMs: number; seen(): number;
  onView(view: any, arrival: Arrival): void; onAnswer(reply: Reply, sent: Parcel): void; onTrouble(message: string): void;
}

type SetState = (name: string, value: unknown) => void;
interface Mounted { update(data: any): void; stop?(): void }

interface Window { playtraceMended?: boolean }
declare const Plotly: any;
