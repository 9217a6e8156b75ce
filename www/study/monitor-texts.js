const en = {
  monitor: "Monitor",
  annotate: "Replay and annotate",
  open: "Taking participants",
  closed: "Intake stopped",
  stopIntake: "Stop intake",
  resumeIntake: "Resume intake",
  unreachable: "The server does not answer. What is shown may be out of date.",
  /** By HTTP status. */
  refusals: /** @type {Record<number, string>} */ ({
    401: "Open the researcher's link that the server printed.",
    404: "That pair is no longer playing.",
    503: "Play has stopped, because the server cannot write to its disk. Is it full?",
  }),
  connected: "Connected now",
  stages: {
    consent: "Consent",
    quiz: "Quiz",
    practice: "Practice",
    waiting: "Waiting",
    task: "Task",
    survey: "Survey",
  },
  outcomes: "Outcomes",
  outcomeNames: {
    finished: "Finished",
    no_partner: "No partner",
    partner_left: "Partner left",
    stopped: "Ended by you",
    no_consent: "No consent",
    failed_quiz: "Failed quiz",
    wrong_device: "Wrong device",
    left: "Left",
  },
  queue: "Queue",
  nobody: "Nobody is waiting.",
  asked: "ready check",
  pairs: "Pairs",
  /** @param {number} pairs @param {number} stalled */
  pairCount: (pairs, stalled) => `${pairs} playing, ${stalled} stalled`,
  /** @param {number} page @param {number} pages */
  page: (page, pages) => `Page ${page} of ${pages} →`,
  /** @param {number} pair */
  pair: (pair) => `Pair ${pair}`,
  /** @param {number} round @param {number} messages */
  progress: (round, messages) => `Puzzle ${round} · ${messages} said`,
  states: { disconnected: "Disconnected", quiet: "Quiet", solved: "Solved", timed_out: "Time up" },
  roles: { solver: "Solver", operator: "Operator" },
  replay: "Replay",
  end: "End pair",
  /** @param {number} pair */
  confirmEnd: (pair) => `End pair ${pair}? Both get the code and the pay of the outcome "stopped".`,
};

/** @type {typeof en} */
const ja = {
  monitor: "モニター",
  annotate: "再生とアノテーション",
  open: "受付中",
  closed: "受付停止中",
  stopIntake: "受付を止める",
  resumeIntake: "受付を再開する",
  unreachable: "サーバーが応答しません。表示は最新でない可能性があります。",
  refusals: {
    401: "サーバーが表示した実施者用のリンクを開いてください。",
    404: "そのペアはすでに終了しています。",
    503: "サーバーがディスクに書き込めないため、実験が止まっています。空き容量を確認してください。",
  },
  connected: "接続中",
  stages: { consent: "同意", quiz: "確認問題", practice: "練習", waiting: "待機", task: "課題", survey: "アンケート" },
  outcomes: "結果",
  outcomeNames: {
    finished: "完了",
    no_partner: "相手なし",
    partner_left: "相手が退出",
    stopped: "実施者が終了",
    no_consent: "不同意",
    failed_quiz: "確認で不合格",
    wrong_device: "環境が不適",
    left: "退出",
  },
  queue: "待機列",
  nobody: "待っている人はいません。",
  asked: "準備確認中",
  pairs: "ペア",
  pairCount: (pairs, stalled) => `進行中 ${pairs}組、うち停滞 ${stalled}組`,
  page: (page, pages) => `${page} / ${pages} ページ →`,
  pair: (pair) => `ペア ${pair}`,
  progress: (round, messages) => `第${round}問 · 発話 ${messages}`,
  states: { disconnected: "切断中", quiet: "動きなし", solved: "完成", timed_out: "時間切れ" },
  roles: { solver: "指示役", operator: "操作役" },
  replay: "再生",
  end: "ペアを終了",
  confirmEnd: (pair) => `ペア ${pair} を終了しますか。ふたりには「stopped」のコードと報酬が出ます。`,
};

export const monitorTexts = { en, ja };
