// Generated from istanbul_widget/live/protocol.py by scripts/protocol.py. Do not edit.

export type Protocol =
  Message | View | Words | Answers | ReplayStart | ReplayStep | Hello | Parting | GuestPage;
export type Message =
  | Act
  | Undo
  | Redo
  | ShowHand
  | AskHint
  | ShowBetter
  | TryAgain
  | BackToReview
  | PlayTurn
  | PlayOut
  | PlayOutVerdict
  | ResumePlayOut
  | LeaveVariation
  | ToggleMark
  | EraseMarks
  | Rematch
  | InPractice
  | AskInLesson
  | Reply
  | RollTrial
  | OlderTurns
  | Inspect
  | FetchReview
  | ListLines
  | Download
  | PlanReplay
  | ExportReplay
  | FetchLinks
  | HandIn
  | Arrive
  | Depart
  | SetLanguage
  | DismissNotice
  | ClearOutput
  | Seek
  | Select
  | SetPace
  | Pause
  | SkipBots
  | SetCoach
  | HideHint
  | StartReview
  | OpenAnalysis
  | StopPlayOut
  | SetStudy
  | ChangeLine
  | RestoreLine
  | SetComment
  | OpenFile
  | ShowSetup
  | Shuffle
  | ChooseRules
  | Start
  | ListGames
  | Resume
  | RenameGame
  | DeleteGame
  | SetName
  | AnswerUndo
  | ShowLinks
  | ListenOn
  | WithdrawLink
  | SeatBot
  | PlayHere
  | AllowHelp
  | FreeName
  | EndInvitation
  | ShowCareer
  | ChoosePlayer
  | Practise
  | OpenEditor
  | UseEditor
  | MovePiece
  | SetNumber
  | SetTurn
  | ToggleTile
  | AddCard
  | RemoveCard
  | SetDemand
  | OpenLesson
  | Navigate
  | DismissNovelty;
/**
 * The board, to be painted in the order of these fields. A piece keeps its key from state to state.
 *
 * @minItems 6
 * @maxItems 6
 */
export type Scene = [number, number, Tile[], Sprite[], Label[], Sprite[]];
/**
 * A place's picture. `preview_y` tops a strip that holds nothing but illustration.
 *
 * @minItems 6
 * @maxItems 6
 */
export type Tile = [number, number, number, number, number, number];
/**
 * A symbol put somewhere. `topic` names its tooltip, or is empty.
 *
 * @minItems 7
 * @maxItems 7
 */
export type Sprite = [string, string, number, number, number, number, string];
/**
 * Bold text on the baseline `y`. `fit` is the length to set it to, or 0 for its natural one.
 *
 * @minItems 7
 * @maxItems 7
 */
export type Label = [string, number, number, number, string, string, number];
/**
 * Compares as the rules rank players: each field breaks a tie in the one before.
 *
 * @minItems 4
 * @maxItems 4
 */
export type Score = [number, number, number, number];
/**
 * `highlight` holds places, and `arrows` pairs of places, each once and in the order of drawing.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Marks = [number[], [number, number][]];
/**
 * @minItems 2
 * @maxItems 2
 */
export type GlossaryEntry = [string, string];
/**
 * `paragraphs` are its own text, each with a lead-in; `topics` are entries of the glossary.
 *
 * @minItems 4
 * @maxItems 4
 */
export type Section = [string, string, [string, string][], string[]];

/**
 * `place` is the one that was clicked for it, if any.
 */
export interface Act {
  type: "act";
  revision: string;
  action: string;
  place?: number | null;
}
export interface Undo {
  type: "undo";
  revision: string;
}
export interface Redo {
  type: "redo";
  revision: string;
}
export interface ShowHand {
  type: "peek";
  revision: string;
  show: boolean;
}
export interface AskHint {
  type: "hint";
  revision: string;
}
export interface ShowBetter {
  type: "show_better";
  revision: string;
  turn: number;
}
/**
 * The game goes on from before the decision. What is played next is a variation.
 */
export interface TryAgain {
  type: "try_again";
  revision: string;
  turn: number;
}
export interface BackToReview {
  type: "back_to_review";
  revision: string;
}
/**
 * Plays a turn that the analysis has shown.
 */
export interface PlayTurn {
  type: "play_turn";
  revision: string;
  turn: string;
}
/**
 * Starts games from turns that the analysis has shown. The others are set against the first.
 */
export interface PlayOut {
  type: "play_out";
  revision: string;
  /**
   * @maxItems 100
   */
  turns: string[];
  games: number;
}
/**
 * Opens the analysis at a turn of the review, and plays it out against the better one.
 */
export interface PlayOutVerdict {
  type: "play_out_verdict";
  revision: string;
  turn: number;
}
export interface ResumePlayOut {
  type: "resume_play_out";
  revision: string;
}
/**
 * Goes back to the line that was really played, at the step where the current one parts from it.
 */
export interface LeaveVariation {
  type: "leave_variation";
  revision: string;
}
/**
 * Draws an arrow on the step shown, or takes it away; a ring if both ends are one place.
 */
export interface ToggleMark {
  type: "mark";
  revision: string;
  origin: number;
  place: number;
}
export interface EraseMarks {
  type: "erase_marks";
  revision: string;
}
export interface Rematch {
  type: "rematch";
  revision: string;
  layout: "random" | "same";
}
export interface InPractice {
  type: "practice";
  revision: string;
  ask: "again" | "answer" | "leave" | "next";
}
export interface AskInLesson {
  type: "lesson";
  revision: string;
  ask: "answer" | "go_on" | "hint" | "take_back";
}
/**
 * Answers a lesson's question: a number as it was typed, or that of a choice or a place.
 */
export interface Reply {
  type: "reply";
  revision: string;
  text: string;
}
export interface RollTrial {
  type: "roll_trial";
  revision: string;
  times: 100 | 1000;
}
export interface OlderTurns {
  type: "older_turns";
  before: number;
}
export interface Inspect {
  type: "inspect";
}
export interface FetchReview {
  type: "review_page";
}
export interface ListLines {
  type: "lines";
}
/**
 * The file holds every hand and the seed.
 */
export interface Download {
  type: "download";
}
/**
 * Asks what a replay of these steps would hold and leave out. Without `stop` it goes to the end.
 */
export interface PlanReplay {
  type: "plan_replay";
  line: string;
  start: number;
  stop: number | null;
}
export interface ExportReplay {
  type: "export_replay";
  line: string;
  start: number;
  stop: number | null;
}
export interface FetchLinks {
  type: "links";
}
/**
 * Asks for the results as a file for the teacher. `name` stands in for the learner's.
 */
export interface HandIn {
  type: "hand_in";
  name?: string;
}
/**
 * A page has begun to show the board, or wants it in another shape.
 */
export interface Arrive {
  type: "arrive";
  page: string;
  shape: "narrow" | "wide";
}
export interface Depart {
  type: "leave";
  page: string;
}
export interface SetLanguage {
  type: "language";
  lang: string;
}
export interface DismissNotice {
  type: "dismiss";
}
export interface ClearOutput {
  type: "clear_output";
}
/**
 * Shows a step; without one, the game as it stands.
 */
export interface Seek {
  type: "seek";
  step?: number | null;
}
/**
 * A place was chosen, and nothing played.
 */
export interface Select {
  type: "select";
  place: number;
}
export interface SetPace {
  type: "pace";
  pace: string;
}
export interface Pause {
  type: "pause";
  on: boolean;
}
/**
 * Also makes a bot that failed try again.
 */
export interface SkipBots {
  type: "skip_bots";
}
export interface SetCoach {
  type: "coach";
  on: boolean;
}
export interface HideHint {
  type: "hide_hint";
}
/**
 * Grades the turns of one more `seat`, or else everybody's.
 */
export interface StartReview {
  type: "review";
  seat?: number | null;
}
/**
 * A page has opened the analysis, or has closed it.
 */
export interface OpenAnalysis {
  type: "analysis";
  on: boolean;
}
export interface StopPlayOut {
  type: "stop_play_out";
}
export interface SetStudy {
  type: "study";
  on: boolean;
}
export interface ChangeLine {
  type: "change_line";
  line: number;
  how: "delete" | "promote" | "switch";
}
/**
 * Undoes the last deletion of a line.
 */
export interface RestoreLine {
  type: "restore_line";
}
export interface SetComment {
  type: "comment";
  id: number;
  text: string;
}
export interface OpenFile {
  type: "open";
  name: string;
  data: string;
}
/**
 * The game stays, and waits, until another one is started.
 */
export interface ShowSetup {
  type: "show_setup";
  show: boolean;
}
export interface Shuffle {
  type: "shuffle";
}
/**
 * Tells what the set-up screen's form holds, so that the tooltips and the reference can follow it.
 */
export interface ChooseRules {
  type: "choose_rules";
  players: number;
  rules: {
    [k: string]: number | boolean | string | null;
  };
}
export interface Start {
  type: "start";
  /**
   * @maxItems 20
   */
  seats: SeatForm[];
  /**
   * @maxItems 20
   */
  layout: number[][];
  rules: {
    [k: string]: number | boolean | string | null;
  };
  dice: "auto" | "manual";
}
export interface SeatForm {
  name?: string;
  level?: string | null;
}
/**
 * Turns to the page of the library that begins with this game, counted from 0.
 */
export interface ListGames {
  type: "list_games";
  start: number;
}
export interface Resume {
  type: "resume";
  id: string;
  review?: boolean;
}
export interface RenameGame {
  type: "rename_game";
  id: string;
  title: string;
}
export interface DeleteGame {
  type: "delete_game";
  id: string;
}
/**
 * Says what to call the viewer's seat. An empty name leaves the one that it has.
 */
export interface SetName {
  type: "name";
  name: string;
}
/**
 * From the one who asked, a "no" withdraws the request.
 */
export interface AnswerUndo {
  type: "answer_undo";
  number: number;
  agrees: boolean;
}
/**
 * Also invites, unless that has been done.
 */
export interface ShowLinks {
  type: "show_links";
  show: boolean;
}
export interface ListenOn {
  type: "listen_on";
  address: string;
}
/**
 * Without a seat, the spectators' link.
 */
export interface WithdrawLink {
  type: "withdraw_link";
  seat: number | null;
}
/**
 * Without a level, gives the seat back to a person.
 */
export interface SeatBot {
  type: "seat_bot";
  seat: number;
  level: string | null;
}
/**
 * Says which one seat is the host's own, if any.
 */
export interface PlayHere {
  type: "play_here";
  seat: number | null;
}
export interface AllowHelp {
  type: "allow_help";
  on: boolean;
}
export interface FreeName {
  type: "free_name";
  name: string;
}
export interface EndInvitation {
  type: "end_invitation";
}
/**
 * Goes from the set-up screen to the page on one's games, or back.
 */
export interface ShowCareer {
  type: "show_career";
  show: boolean;
}
export interface ChoosePlayer {
  type: "choose_player";
  player: string;
}
export interface Practise {
  type: "practise";
  kind?:
    | (
        | "action"
        | "assistants"
        | "bet"
        | "cards"
        | "encounter"
        | "extension"
        | "idle"
        | "route"
        | "ruby"
        | "sale"
        | "tile"
      )
    | null;
}
/**
 * The game stays, and waits, until the edited position is played.
 */
export interface OpenEditor {
  type: "open_editor";
}
export interface UseEditor {
  type: "editor";
  to: "cancel" | "play" | "undo";
}
export interface MovePiece {
  type: "edit_piece";
  piece: "assistant" | "family" | "governor" | "merchant" | "neutral" | "place" | "smuggler";
  origin: number;
  place: number;
  seat?: number | null;
}
/**
 * A stepper's buttons send `by`, so that quick clicks add up; its field sends `value`.
 */
export interface SetNumber {
  type: "edit_number";
  field:
    | ("capacity" | "gem" | "lira" | "post" | "round" | "rubies" | "sultan")
    | ("fabric" | "fruit" | "jewelry" | "spice");
  value?: number | null;
  by?: number;
  seat?: number | null;
}
/**
 * Gives the seat the turn.
 */
export interface SetTurn {
  type: "edit_turn";
  seat?: number | null;
}
export interface ToggleTile {
  type: "edit_tile";
  color: "blue" | "green" | "red" | "yellow";
  seat?: number | null;
}
export interface AddCard {
  type: "add_card";
  card:
    | ("family" | "far" | "gem" | "good" | "lira" | "market" | "post" | "return" | "stay" | "sultan")
    | "unknown";
  seat?: number | null;
}
export interface RemoveCard {
  type: "remove_card";
  index: number;
  seat?: number | null;
}
export interface SetDemand {
  type: "edit_demand";
  market: "large_market" | "small_market";
  tile: number;
  to: "top" | "used";
  seat?: number | null;
}
export interface OpenLesson {
  type: "open_lesson";
  id: string;
}
export interface Navigate {
  type: "course";
  to: "board" | "game" | "map";
}
export interface DismissNovelty {
  type: "dismiss_novelty";
}
/**
 * All that is on the screen. `revision` changes whenever a click might mean something new.
 */
export interface View {
  revision: string;
  notice: string;
  output?: string;
  narrowScene?: Scene | null;
  setup?: SetupView | null;
  library?: LibraryView | null;
  editor?: EditorView | null;
  game?: GameView | null;
  controls?: Controls | null;
  timeline?: TimelineView | null;
  hint?: HintView | null;
  review?: ReviewStatus | null;
  analysis?: AnalysisView | null;
  course?: CourseView | null;
  career?: CareerView | null;
  practice?: PracticeView | null;
  pointing?: PointingView | null;
  company?: CompanyView | null;
  inviting?: InvitingView | null;
  roll?: RollView | null;
}
export interface SetupView {
  seats: SeatForm[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  seatRange: [number, number];
  seatNames: string[];
  levels: {
    [k: string]: string;
  };
  botNames: {
    [k: string]: string;
  };
  layout: string | number[][];
  layouts: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [string, number[][]];
  };
  places: {
    [k: string]: string;
  };
  rules: {
    [k: string]: number | boolean | string | null;
  };
  presets: {
    [k: string]: {
      [k: string]: number | boolean | string | null;
    };
  };
  houseRules: HouseRuleField[];
  rubiesByPlayers: {
    [k: string]: number;
  };
  dice: "auto" | "manual";
  canReturn: boolean;
  coach: boolean;
}
/**
 * A number on the form. `usual` holds its values in the presets, and `topic` names its tooltip.
 */
export interface HouseRuleField {
  name: string;
  least: number;
  most: number;
  usual: (number | null)[];
  topic: string;
}
/**
 * `games` begin at number `start` of `total`, counted from 0.
 */
export interface LibraryView {
  games: KeptGameView[];
  start: number;
  total: number;
  pageSize: number;
  longestTitle: number;
}
/**
 * `given_title` is what its owner called it. `detail` says how it stands, or why it cannot be opened.
 */
export interface KeptGameView {
  id: string;
  title: string;
  givenTitle: string;
  detail: string;
  when: string | null;
  isOver: boolean;
  isUnreadable: boolean;
}
export interface EditorView {
  scene: Scene;
  pieces: Movable[];
  current: number;
  players: EditedPlayer[];
  numbers: Stepper[];
  discard: string[];
  cards: ("family" | "far" | "gem" | "good" | "lira" | "market" | "post" | "return" | "stay" | "sultan")[];
  handCards: (
    | ("family" | "far" | "gem" | "good" | "lira" | "market" | "post" | "return" | "stay" | "sultan")
    | "unknown"
  )[];
  markets: EditedMarket[];
  problems: string[];
  python: string;
  notes?: string[];
  refusal?: string;
  canUndo?: boolean;
  keepsOldGame?: boolean;
}
/**
 * A piece to pick. `sprite` is its key in the scene, unless it is off the board.
 */
export interface Movable {
  sprite: string;
  piece: "assistant" | "family" | "governor" | "merchant" | "neutral" | "place" | "smuggler";
  seat: number | null;
  origin: number;
  icon: string;
  label: string;
}
/**
 * `cards` has `back` for each card that lies face down.
 */
export interface EditedPlayer {
  name: string;
  numbers: Stepper[];
  tiles: ["blue" | "green" | "red" | "yellow", boolean][];
  cards: string[];
}
export interface Stepper {
  field:
    | ("capacity" | "gem" | "lira" | "post" | "round" | "rubies" | "sultan")
    | ("fabric" | "fruit" | "jewelry" | "spice");
  label: string;
  icon: string;
  value: number;
  least: number;
  most: number;
}
export interface EditedMarket {
  market: "large_market" | "small_market";
  name: string;
  tiles: EditedDemand[];
}
export interface EditedDemand {
  goods: string[];
  isTop: boolean;
  isUsed: boolean;
}
/**
 * The page drops whatever it has kept of earlier views and answers when `face_up` changes.
 */
export interface GameView {
  step: number;
  steps: number;
  round: number;
  current: number;
  goal: number;
  lastRound: boolean;
  cannotBeWon: boolean;
  turn: string;
  site: number;
  ways: [number, [string, string][]][];
  scene: Scene;
  statuses: {
    [k: string]: string[];
  };
  players: Holdings[];
  faceUp: number[];
  hand: Hand | null;
  handOver: HandOver | null;
  panels: {
    [k: string]: Panel;
  };
  events: Happening[];
  log: LogEntry[];
  result: GameResult | null;
  marks?: Marks | null;
}
/**
 * `cards` lists the hand, with `back` for each card that the viewer may not see.
 */
export interface Holdings {
  name: string;
  color: string;
  merchant: number;
  rubies: number;
  lira: number;
  goods: [string, string][];
  capacity: number;
  stack: number;
  tiles: ("blue" | "green" | "red" | "yellow")[];
  cards: string[];
}
export interface Hand {
  seat: number;
  cards: HeldCard[];
  canHide?: boolean;
}
/**
 * `reason` says why it cannot be played now.
 */
export interface HeldCard {
  card: "family" | "far" | "gem" | "good" | "lira" | "market" | "post" | "return" | "stay" | "sultan";
  count: number;
  reason?: string;
}
/**
 * Asks for the screen to be passed on, and offers to show the hand. It is the same for any hand.
 */
export interface HandOver {
  text: string;
  label: string;
  beginsTurn: boolean;
}
/**
 * One question, and the ways to answer it.
 */
export interface Panel {
  ask: string;
  groups?: Group[];
  targets?: {
    [k: string]: Target;
  };
  builder?: Builder | null;
}
/**
 * Offers that belong together. In a `grid` they are small, and `label` is only read out.
 */
export interface Group {
  offers: Offer[];
  title?: string;
  grid?: boolean;
  beside?: boolean;
}
/**
 * A button. It plays `action`, opens another panel, shows the hand, or is dimmed for a `reason`.
 */
export interface Offer {
  label: string;
  action?: string;
  icon?: string;
  chips?: [string, string][];
  note?: string;
  reason?: string;
  confirm?: string;
  opens?: string;
  showsHand?: boolean;
  tone?: "" | "main" | "quiet";
}
/**
 * A place on the board: what a click on it plays, with what the visit will cost and give, or why not.
 */
export interface Target {
  action?: string;
  costs?: [string, string][];
  gains?: [string, string][];
  options?: Option[];
  meets?: [string, string][];
  warning?: string;
  notes?: string[];
  reason?: string;
  confirm?: string;
}
/**
 * Further costs and gains at a place, for which the cards and tiles in `means` must be used.
 *
 * A place's options exclude one another, but one that `adds` comes on top of what is shown before it.
 */
export interface Option {
  means?: [string, string][];
  costs?: [string, string][];
  gains?: [string, string][];
  adds?: boolean;
}
/**
 * A choice that is put together. Its notation is `word` and the chosen pieces' words.
 *
 * `results[n]` is the confirm button, without its action, when `n` pieces are chosen.
 */
export interface Builder {
  word: string;
  pieces: BuilderPiece[];
  results: Offer[];
}
/**
 * One thing that a put-together choice may include. `place` is where on the board it can be clicked.
 */
export interface BuilderPiece {
  word: string;
  icon: string;
  label: string;
  chosen: boolean;
  place?: number;
}
export interface Happening {
  seat: number;
  place: number;
  chips: [string, string][];
}
/**
 * A turn, from the step after `start` to `step`.
 */
export interface LogEntry {
  start: number;
  step: number;
  round: number;
  seat: number;
  text: string;
  rubies?: number;
  comments?: string[];
}
/**
 * `decided_by` is the column of the score that separates the best two, or -1.
 */
export interface GameResult {
  headline: string;
  verdict: string;
  decidedBy: number;
  ranking: Rank[];
  cashed: string[];
}
export interface Rank {
  rank: number;
  seat: number;
  score: Score;
}
/**
 * What the viewer may do around the board. `changes` counts those to the game, comments included.
 */
export interface Controls {
  undo: ("ask" | "consent" | "free") | null;
  redo: boolean;
  isHost: boolean;
  isSpectator: boolean;
  isGuest: boolean;
  ownSeat: number | null;
  isForOneSeat: boolean;
  study: boolean;
  coach: boolean;
  mayBeHelped: boolean;
  canAskHint: boolean;
  canDownload: boolean;
  downloadHasSecrets: boolean;
  keepsOldGame: boolean;
  pace: string;
  paces: string[];
  paused: boolean;
  botToAct: boolean;
  botsGaveUp: boolean;
  botTrouble: string;
  changes: number;
  variationFrom?: number | null;
}
/**
 * `rounds` pairs a step with the round that begins there, and `rubies` with the seat that gained one.
 */
export interface TimelineView {
  rounds: [number, number][];
  rubies: [number, number][];
  previousTurn: number;
  nextTurn: number;
  first: number;
}
/**
 * Empty while the coach thinks. `more` names the next depth.
 *
 * `place` is marked while the hint says where to look; once it gives the move, `pointer` shows each click.
 */
export interface HintView {
  text?: string;
  reason?: string;
  more?: "" | "move" | "place";
  place?: number;
  pointer?: Pointer | null;
}
/**
 * A click in a `panel`, which may have to be opened first; or else on the button that shows the hand.
 *
 * The click plays `action`. It is on a `place` if one is given, and otherwise on a button. For a builder's
 * button, `pieces` says which of its pieces must be chosen.
 */
export interface Pointer {
  panel?: string;
  action?: string;
  place?: number;
  pieces?: boolean[];
  showsHand?: boolean;
}
/**
 * `shown` changes with the findings that may be fetched. `is_left` if the game is off their line.
 */
export interface ReviewStatus {
  canStart?: boolean;
  progress?: [number, number] | null;
  shown?: number;
  isLeft?: boolean;
}
/**
 * A view has one wherever analysis is allowed. It says little until a page opens it.
 */
export interface AnalysisView {
  isOpen?: boolean;
  canPlay?: boolean;
  findings?: FindingsView | null;
  playOut?: PlayOutView | null;
  playOutsStarted?: number;
}
/**
 * Is always of the position shown. `depth` counts the searches done, of all that there will be.
 */
export interface FindingsView {
  chances: ChanceView[];
  turns: CandidateView[];
  places: {
    [k: string]: string;
  };
  noChoice: "" | "chance" | "over";
  /**
   * @minItems 2
   * @maxItems 2
   */
  depth: [number, number];
  caveats: string[];
}
export interface ChanceView {
  thousandths: number;
  text: string;
}
/**
 * A turn, named by its `notation`. It takes the action of `place`, and `later` are the next turns' legs.
 *
 * `played` says whether the game went on so: to the end of `text`, or only as far as a roll within it.
 */
export interface CandidateView {
  notation: string;
  value: string;
  text: string;
  place: number;
  legs: [number, number][];
  then: string;
  later: [number, number][][];
  played?: "" | "to_the_roll" | "wholly";
}
/**
 * `step` is where its position stands on the line, if it does. `progress` counts each turn's games.
 */
export interface PlayOutView {
  title: string;
  about: string;
  step: number | null;
  isRunning: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  progress: [number, number];
  trials: TrialView[];
}
/**
 * One turn. `difference` sets it against the first, and `verdict` says what that interval allows.
 */
export interface TrialView {
  text: string;
  place: number;
  legs: [number, number][];
  isPlayed?: boolean;
  share?: ShareView | null;
  difference?: string;
  verdict?: "" | "better" | "unclear" | "worse";
}
/**
 * A share of wins. `thousandths` are its interval's low end, itself, and the high end.
 */
export interface ShareView {
  /**
   * @minItems 3
   * @maxItems 3
   */
  thousandths: [number, number, number];
  text: string;
  interval: string;
}
export interface CourseView {
  labels: {
    [k: string]: string;
  };
  map?: MapView | null;
  lesson?: LessonView | null;
  novelty?: NoveltyView | null;
  gameWaits?: boolean;
  isByLink?: boolean;
}
export interface MapView {
  title: string;
  standing: string;
  share: number;
  due: LessonEntry | null;
  chapters: ChapterView[];
  game: boolean;
  canReturn: boolean;
  hasName: boolean;
}
export interface LessonEntry {
  id: string;
  title: string;
  stars: number;
}
export interface ChapterView {
  title: string;
  lessons: LessonEntry[];
}
/**
 * `said` is the hint, the answer to a wrong try, or the closing words. `next` is the next lesson's id.
 */
export interface LessonView {
  id: string;
  status: "failed" | "playing" | "solved";
  chapter: string;
  number: string;
  title: string;
  idea: string;
  task: string;
  goal: GoalPart[];
  rivals: string;
  tally: string;
  canTakeBack: boolean;
  isBegun: boolean;
  unsaved: boolean;
  lit: number[];
  isPlain?: boolean;
  said?: string;
  point?: Pointers | null;
  hintsLeft?: boolean;
  stars?: number;
  next?: string | null;
  offersGame?: boolean;
  isOverPar?: boolean;
  question?: QuestionView | null;
}
export interface GoalPart {
  text: string;
  holds: boolean;
}
/**
 * The places and holdings that a lesson marks, and the click that it points at, if `action` names one.
 *
 * That click is in `panel`: on the place `next`, or else on a button, once the builder's `pieces` are so.
 */
export interface Pointers {
  places: number[];
  holdings: string[];
  seat: number;
  action?: string;
  panel?: string;
  next?: number | null;
  pieces?: boolean[];
}
/**
 * `tried` and `right` hold choices, counted from 1, or places. `said` answers the last reply.
 */
export interface QuestionView {
  number: number;
  heading: string;
  kind: "choice" | "number" | "place";
  stage: "guessed" | "open" | "right" | "told" | "wrong";
  ask: string;
  choices: string[];
  form: string;
  tried: number[];
  right: number[];
  said: string;
  why: string;
  hint: string;
  hasHint: boolean;
  histogram?: HistogramView | null;
}
/**
 * `frames` shows how the last batch of rolls came in, and ends with all of them.
 */
export interface HistogramView {
  title: string;
  axis: string;
  rolls: number;
  isFull: boolean;
  bars: Bar[];
  frames: RollsSoFar[];
  exact?: Heights | null;
}
/**
 * `place` is where it stands on the board, or 0. `counts` marks those that the question is about.
 */
export interface Bar {
  label: string;
  place?: number;
  counts?: boolean;
}
export interface RollsSoFar {
  title: string;
  dice: number[];
  heights: Heights;
}
/**
 * A figure for each bar, as a number and as it is written, and the one that the question asks for.
 */
export interface Heights {
  values: number[];
  texts: string[];
  summary?: string;
}
/**
 * Something new in the coached game, with the lesson that teaches it if the course has one.
 */
export interface NoveltyView {
  title: string;
  text: string;
  lesson: LessonEntry | null;
}
/**
 * `games` begin with the oldest. `progress` says what is being worked on, with the share that is done.
 */
export interface CareerView {
  labels: {
    [k: string]: string;
  };
  players: [string, string][];
  player: string;
  summary: string;
  games: PastGame[];
  routes: RubyRoute[];
  habits: HabitView[];
  puzzles: number;
  progress: [string, number] | null;
}
/**
 * `loss` is for a turn and `luck` for the game, as shares and in words, once it is reviewed.
 */
export interface PastGame {
  id: string;
  when: string | null;
  against: string;
  result: string;
  isWon: boolean;
  loss: [number, string] | null;
  luck: [number, string] | null;
}
/**
 * The rubies in a game from one source, in the games won and in those lost, if there are any.
 */
export interface RubyRoute {
  name: string;
  won: number | null;
  lost: number | null;
}
/**
 * `share` is its loss against that of the costliest.
 */
export interface HabitView {
  kind:
    | "action"
    | "assistants"
    | "bet"
    | "cards"
    | "encounter"
    | "extension"
    | "idle"
    | "route"
    | "ruby"
    | "sale"
    | "tile";
  name: string;
  detail: string;
  tip: string;
  share: number;
  canPractise: boolean;
}
/**
 * `when` is the date of the game. `text` sets the task, or gives the verdict.
 */
export interface PracticeView {
  labels: {
    [k: string]: string;
  };
  title: string;
  when: string | null;
  seat: number;
  stage: "asking" | "failed" | "judging" | "shown" | "solved";
  text: string;
  canRetry: boolean;
  hasNext: boolean;
  canLeave: boolean;
}
/**
 * With `selects_first`, a click on a place only selects it, and it takes another to play there.
 */
export interface PointingView {
  marks: Marks;
  selected: number | null;
  selectsFirst: boolean;
}
/**
 * `is_own_turn` holds whichever step the viewer looks at. `notes` tell what the host has done.
 */
export interface CompanyView {
  seats: ("away" | "bot" | "here" | "host" | "invited")[];
  spectators: number;
  allowsHelp: boolean;
  notes: string[];
  isOwnTurn: boolean;
  asksName: boolean;
  consent?: ConsentView | null;
}
/**
 * A request to undo, as this viewer is concerned with it.
 */
export interface ConsentView {
  number: number;
  text: string;
  part: "answer" | "none" | "withdraw";
}
/**
 * The page fetches the links while `is_open`, and again when `changes` rises.
 *
 * It `is_suggested` where there is somebody to invite.
 */
export interface InvitingView {
  isOpen?: boolean;
  changes?: number;
  levels?: {
    [k: string]: string;
  } | null;
  isSuggested?: boolean;
}
/**
 * The learners who are stuck come first, by how much trouble they have had.
 */
export interface RollView {
  title: string;
  summary: string;
  lessons: number;
  rows: RollRow[];
}
/**
 * `trouble` tells of the wrong answers, hints and time in the lesson that is not solved yet.
 */
export interface RollRow {
  name: string;
  isHere: boolean;
  isClaimed: boolean;
  solved: number;
  doing: string;
  trouble: string;
  isStuck: boolean;
}
export interface Words {
  lang: string;
  languages: {
    [k: string]: string;
  };
  labels: {
    [k: string]: string;
  };
  tips: {
    [k: string]: GlossaryEntry;
  };
  reference: Section[];
}
/**
 * The type of each query's answer, by its tag. A query that is refused is answered with null.
 */
export interface Answers {
  older_turns: LogEntry[];
  inspect: Inspection;
  review_page: ReviewPage;
  lines: VariationsPage;
  download: GameFile;
  plan_replay: ReplayPlan;
  export_replay: GameFile;
  hand_in: GameFile;
  links: InvitationPage;
}
/**
 * `places` are those that the step changed, and `hides` says that `position` has unknown cards.
 *
 * `position` is Python that gives the state anywhere, and `reference`, if any, does so in this notebook.
 */
export interface Inspection {
  step: number;
  action: string;
  tree: Branch[];
  places: {
    [k: string]: [string, string][];
  };
  reference: string;
  position: string;
  hides: boolean;
}
/**
 * A part of the position: `children`, or a `value`, which has a `before` if this step changed it.
 */
export interface Branch {
  field: string;
  label: string;
  icon?: string;
  value?: [string, string][];
  before?: [string, string][];
  children?: Branch[];
}
/**
 * `steps` are those between turns, at which the chart reads the chances. They grow to reach `last`.
 */
export interface ReviewPage {
  steps: number[];
  last: number;
  seats: SeatReview[];
  knowledge: string;
  caveats: string[];
}
/**
 * `chances` are in thousandths, one for each of the page's `steps`; `moments` are numbers of turns.
 */
export interface SeatReview {
  chances: number[];
  loss: string;
  luck: string;
  turns: TurnReview[];
  moments: number[];
  canRetry: boolean;
  isGraded: boolean;
}
/**
 * A turn from step `start` to step `end`. `loss` and `kind` are empty unless it is flagged.
 */
export interface TurnReview {
  number: number;
  round: number;
  start: number;
  end: number;
  grade: string;
  text: string;
  loss?: string;
  luck?: string;
  kind?: string;
}
/**
 * The main line comes first. `can_restore` while the last deletion can be undone.
 */
export interface VariationsPage {
  lines: LineView[];
  comment: CommentView;
  canRestore: boolean;
}
/**
 * A line of play. `text` tells the turn in which it parts, and `rubies` are those at its end.
 *
 * `id` stays the same while the line grows, and while others are added, promoted and deleted. Deleting
 * it removes `branches` other lines and `comments` comments too; `holds_played` if the played line goes.
 */
export interface LineView {
  id: number;
  fork: number;
  round: number;
  steps: number;
  text: string;
  rubies: number[];
  isCurrent?: boolean;
  isPlayed?: boolean;
  holdsPlayed?: boolean;
  branches?: number;
  comments?: number;
}
/**
 * `id` tells the step from others of its number, should the line change while one is typing.
 */
export interface CommentView {
  id: number;
  step: number;
  text: string;
  most: number;
}
export interface GameFile {
  name: string;
  text: string;
}
/**
 * `lines` names those to choose from, and `steps` is the length of the one chosen.
 */
export interface ReplayPlan {
  lines: string[];
  steps: number;
  holds: string;
  leftOut: string;
}
/**
 * `reach` says who can open the links. `address` is listened on, and `networks` could be.
 */
export interface InvitationPage {
  cards: LinkCard[];
  reach: string;
  address: string;
  isLocal: boolean;
  canMove: boolean;
  networks: NetworkAddress[];
  warnings: string[];
}
/**
 * `code` is the link as a QR code, in a data URL. Without a `seat` it is for spectators, or a class.
 */
export interface LinkCard {
  link: string;
  code: string;
  seat?: number | null;
}
export interface NetworkAddress {
  address: string;
  interface: string;
}
/**
 * What all steps share.
 */
export interface ReplayStart {
  art: string;
  turns: LogEntry[];
  timeline: TimelineView;
}
/**
 * `turns` are the steps at which the previous and the next turn begin.
 */
export interface ReplayStep {
  game: GameView;
  narrow: Scene;
  /**
   * @minItems 2
   * @maxItems 2
   */
  turns: [number, number];
}
/**
 * A page's first message. `page` is the id with which it will arrive.
 *
 * A learner adds a `name`, and a `key` by which the same browser is known again.
 */
export interface Hello {
  token: string;
  page: string;
  lang?: string;
  name?: string;
  key?: string;
}
/**
 * Why the server has closed a socket. It travels as the reason of the close.
 */
export interface Parting {
  farewell:
    | "closed"
    | "full"
    | "malformed"
    | "name_needed"
    | "name_taken"
    | "replaced"
    | "too_fast"
    | "unknown"
    | "withdrawn";
}
/**
 * What the page holds before it connects. `labels` are by language.
 */
export interface GuestPage {
  art: string;
  languages: {
    [k: string]: string;
  };
  labels: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
