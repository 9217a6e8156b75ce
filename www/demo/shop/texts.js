import { language } from "../texts.js";

/** @typedef {(...parts: string[]) => string} Phrase */

const en = {
  pageTitle: "Talk to an ordinary page.",
  pageLead: "This shop is plain HTML. Name any part of it, in English or Japanese.",
  requestLabel: "Name something on the page",
  confirmRequest: "Say it",
  examples: [
    { text: "the add button for the teapot", hint: "A button knows its card." },
    { text: "the green button", hint: "Colours come from the page’s styles." },
    { text: "the card left of the umbrella", hint: "Places come from the layout." },
    { text: "the remove button", hint: "Two fit, so it asks." },
    { text: "this", hint: "Move the cursor over the shop, touch it, or Tab through it." },
    { text: "the one I clicked", hint: "Click anything in the shop." },
    { text: "かばん", hint: "The dictionary of meanings leads from Japanese to an English label." },
  ],
  idleTitle: "Type something, or try an example.",
  idleHint: "Use a name, a colour, a place, or what you have just done.",
  found: /** @type {Phrase} */ (name) => `You mean ${name}.`,
  foundHint: "Press Enter to confirm.",
  confirmedHint: "Now try “it”, or “left of it”.",
  several: /** @type {Phrase} */ (count) => `these ${count}`,
  question: "Which do you mean?",
  nothing: "Nothing on the page fits that.",
  nameIn: /** @type {Phrase} */ (name, within) => `${name} (${within})`,
  readingTitle: "What it reads",
  readingNote: "the attributes of the likeliest element",
  meanings: {
    loading: "Loading the dictionary of meanings. Until then, words must be those on the page.",
    loaded: "The dictionary of meanings is loaded, so synonyms and translations work.",
    failed: "The dictionary of meanings could not be loaded, so words must be those on the page.",
  },

  shopName: "Corner Store",
  search: "Search",
  settings: "Settings",
  showRatings: "Show ratings",
  add: "Add",
  cart: "Cart",
  remove: "Remove",
  giftWrap: "Gift wrap",
  checkout: "Checkout",
  emptyCart: "The cart is empty.",
  price: /** @type {(dollars: number) => string} */ (dollars) => `$${dollars}`,
  products: {
    backpack: "Backpack",
    teapot: "Teapot",
    umbrella: "Umbrella",
    mug: "Mug",
    lamp: "Desk lamp",
    clock: "Clock",
  },
};

/** @type {typeof en} */
const ja = {
  pageTitle: "ふつうのページに話しかける。",
  pageLead: "このお店は、kosoado のために何も足していない HTML です。どこでも、日本語か英語で指してみてください。",
  requestLabel: "ページの中のものを指すことば",
  confirmRequest: "決定",
  examples: [
    { text: "ティーポットの追加ボタン", hint: "ボタンは、自分がどのカードにあるかを知っています。" },
    { text: "緑のボタン", hint: "色はページのスタイルから読み取ります。" },
    { text: "雨傘の左のカード", hint: "位置はレイアウトから読み取ります。" },
    { text: "削除ボタン", hint: "当てはまるものが2つあるので、聞き返します。" },
    { text: "これ", hint: "お店の上でカーソルを動かすか、指で触れるか、Tab キーで移ってみてください。" },
    { text: "さっきクリックしたの", hint: "お店の中のどれかをクリックしてみてください。" },
    { text: "the umbrella", hint: "意味の辞書が、英語から日本語のラベルを見つけます。" },
  ],
  idleTitle: "入力するか、例を選んでください。",
  idleHint: "名前、色、位置、さっきの操作などで指せます。",
  found: (name) => `${name}ですね。`,
  foundHint: "Enter で決定します。",
  confirmedHint: "次は「それ」や「その左」で指してみてください。",
  several: (count) => `この${count}個`,
  question: "どれのことですか？",
  nothing: "当てはまるものがページにありません。",
  nameIn: (name, within) => `${within}の${name}`,
  readingTitle: "読み取った内容",
  readingNote: "最有力の要素の属性",
  meanings: {
    loading: "意味の辞書を読み込んでいます。それまでは、ページにあることばで指してください。",
    loaded: "意味の辞書を読み込みました。類義語や訳語でも指せます。",
    failed: "意味の辞書を読み込めませんでした。ページにあることばで指してください。",
  },

  shopName: "かどの雑貨店",
  search: "検索",
  settings: "設定",
  showRatings: "評価を表示",
  add: "追加",
  cart: "カート",
  remove: "削除",
  giftWrap: "ギフト包装",
  checkout: "レジに進む",
  emptyCart: "カートは空です。",
  price: (dollars) => `${(dollars * 100).toLocaleString("ja")}円`,
  products: {
    backpack: "リュック",
    teapot: "ティーポット",
    umbrella: "雨傘",
    mug: "マグカップ",
    lamp: "電気スタンド",
    clock: "時計",
  },
};

export const shopTexts = { en, ja };

/** This view's texts, in the page's language. */
export const shopWords = () => shopTexts[language()];
