/** @import { Motion } from "../../../../js/tangram.js" */
/** @import { Names, Terms } from "./en.js" */

/** @type {Names} */
const SIDES = { "←": "左", "→": "右", "↑": "上", "↓": "下", "↖": "左上", "↗": "右上", "↙": "左下", "↘": "右下" };
/** @type {Names} */
const AMOUNTS = { TINY: "ほんの少し", LITTLE: "少し", USUAL: "", LOT: "大きく" };

/**
 * The words after the object, up to where て or ました follows.
 * @param {Motion} motion
 * @param {Terms} terms
 * @returns {string}
 */
function predicate(motion, { landmark, side: arrow, amount }) {
  const side = SIDES[arrow];
  const distance = AMOUNTS[amount] ?? `${amount}ピクセル`;
  switch (motion.type) {
    case "turn":
      return `${motion.turns < 0 ? "左" : "右"}に${45 * Math.abs(motion.turns)}度回し`;
    case "flip":
      return motion.vertical ? "上下に裏返し" : "裏返し";
    case "face":
      return `${side}に向け`;
    case "lay":
      return `${{ "→": "横向き", "↓": "縦向き" }[arrow] ?? "斜め"}にし`;
    case "slide":
      return amount === "ALL" ? `${side}の端まで動かし` : `${distance}${side}に動かし`;
    case "push":
      return `ぶつかるまで${side}に動かし`;
    case "to":
      return `${amount === "CENTER" ? "真ん中" : "そこ"}に動かし`;
    case "amid":
      return motion.landmark.length > 1 ? `${landmark}の間に動かし` : `${landmark}に重ね`;
    case "approach":
      return motion.distance < 0 ? `${landmark}から${distance}離し` : `${landmark}に${distance}近づけ`;
    case "beside":
      return motion.gap
        ? `${landmark}の${side ? `少し${side}` : "近く"}に動かし`
        : `${landmark}${side ? `の${side}` : ""}にくっつけ`;
    case "align":
      return `${landmark}とそろえ`;
    case "swap":
      return `${landmark}と入れ替え`;
    case "fit":
      return `お題の${side ?? "中"}に動かし`;
  }
}

/**
 * @param {string} ending
 * @returns {(motion: Motion, terms: Terms) => string}
 */
const sentence = (ending) => (motion, terms) =>
  `${terms.object && `${terms.object}を`}${predicate(motion, terms)}${ending}。`;

/** @type {typeof import("./en.js").en} */
export const ja = {
  playTitle: "ことばで指示すると、ピースが動く。",
  playLead:
    "ことばだけで、灰色のお題を完成させましょう。「それ」と言っても、目的語を省いても、どのピースのことかを当てます。すべてこのページの中で動きます。",
  reverseLead:
    "今度はコンピュータがピースをことばで指し、あなたが動かします。自分なら取り違えない言い方を選んで伝えます。",
  instruction: "指示",
  instructionPlaceholder: "指示を入力",
  send: "送る",
  examples: [
    "右の大きい三角を回して",
    "もう少し左",
    "それを正方形の上にくっつけて",
    "違う",
    "小さい三角をお題にはめて",
  ],
  roles: "指示する人",
  youInstruct: "あなたが指示",
  computerInstructs: "コンピュータが指示",
  reply: "コンピュータ",
  earlier: "これまでのやりとりと、言い方の例",
  phrasebookTitle: "こんな言い方ができます",
  phrasebook: [
    ["回す", "赤を左に90度回して・上向きにして・裏返して"],
    ["動かす", "ちょっと下・右に50ピクセル・あひるの頭に置いて"],
    ["並べる", "緑の隣に置いて・赤と青を入れ替えて"],
    ["指す", "これをここに・さっき回したやつ"],
    ["直す", "違う、もう一つのほう・行き過ぎ・もう一回・戻して"],
  ],
  goal: (name) => `お題：${name}`,
  goals: {
    duck: "あひる",
    bridge: "橋",
    chapel: "教会",
    fish: "魚",
    fox: "きつね",
    lamp: "ランプ",
    rocket: "ロケット",
    teapot: "ティーポット",
  },
  ownGoal: "自作の図形",
  secretGoal: "ひみつ",
  placedCount: (count) => `${count} / 7 ピース`,
  undoMove: "戻す",
  hintButton: "ヒント",
  nextPuzzle: "次のお題",
  share: "リンクで共有",
  saveScene: "保存",
  openScene: "開く",
  link: "この場面へのリンク",
  copied: "リンクをコピーしました。いまの盤面が開きます。",
  copyIt: "このリンクをコピーしてください。いまの盤面が開きます。",
  opened: (name) => `${name} を開きました。`,
  tooLarge: (megabytes) => `${megabytes} MB を超えています`,
  notJson: "場面のデータではないか、途中で切れています。場面は UTF-8 の JSON です",
  otherVersion: (version) => `バージョンが ${version} です。このページが読めるのはバージョン 1 です`,
  notSeven: (field) => `「${field}」にはタングラムの7つのピースが必要です`,
  brokenGoal: "お題が、重なりのないひとつながりの形になっていません",
  cannotOpen: (name, why) => `${name} を開けません：${why}。`,
  theLink: "リンク",

  request: sentence("て"),
  report: sentence("ました"),
  filling: (name) => `${name}を`,
  filledIn: (percent) => `省略された目的語は、いま注目されているピースで補いました（${percent}）。`,
  welcome: "ピースは私が動かします。まず何をしましょう？",
  welcomeHint: "例を押すか、自分のことばでどうぞ。ピースや場所をクリックすれば「これ」「ここ」も通じます。",
  named: (name) => `${name}ですね。どうしますか？`,
  sorry: "失礼しました。",
  notes: {
    placed: "ぴったりです！",
    misfit: "この向きでは、そこに入りません。回すか裏返してみてください。",
    unchanged: "見た目は変わりません。",
    otherPlace: "別の置き方にしました。",
    madeRoom: "盤からはみ出すので、両方を動かしました。",
  },
  offer: (request) => `「${request}」ということですか？`,
  yes: "はい",
  noSuchPiece: (text) => `「${text}」に当てはまるピースがありません。`,
  lacks: {
    direction: "どちらへ動かしますか？「左」「少し上」「正方形の隣」などと言うか、場所をクリックしてください。",
    spot: "どこですか？場所をクリックしてください。",
    angle: "ピースは45度ずつ回ります。45度、90度、135度、180度のどれかでお願いします。",
    partner: "どれとどれの間ですか？",
    ability: "できるのは、動かす、回す、裏返すだけです。",
    region: "このお題のどこのことか分かりません。場所をクリックして「ここ」と言ってください。",
    room: "そこには置く場所がありません。",
    itself: "それには、別々のピースが2つ必要です。",
  },
  remarks: {
    undone: "元に戻しました。",
    redone: "もう一度やりました。",
    retracted: "失礼しました、元に戻しました。どのピースですか？ことばかクリックで教えてください。",
    noHistory: "戻せる操作がありません。",
    kept: "分かりました。そのままにします。",
    puzzled: "うまく読み取れなかったので、何も動かしていません。",
    tooLong: "長すぎて読み取れなかったので、何も動かしていません。分けて言ってください。",
    reset: "最初の配置に戻しました。",
    thanks: "はい。次はどうしますか？",
    help: "ピースを回す、裏返す、動かす、くっつける、お題にはめる、元に戻す、ができます。",
  },
  tryThis: "「正方形を回して」「もう少し左」「緑の隣に置いて」のように言ってみてください。",
  suggestion: "こう言ってみてはどうでしょう。",
  solved: (name) => `${name}の完成です！`,
  solvedHint: "次のお題に進むか、役を交代してみましょう。",

  instructorHint: "お題は私だけが見ています。ピースをドラッグし、盤の下のボタンで回したり裏返したりしてください。",
  good: "いいですね。",
  notThat: "それではありません。",
};
