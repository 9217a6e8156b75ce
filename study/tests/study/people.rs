//! Codes, bonuses and withdrawal.

use kosoado_study::people::{Verdict, check_results, withdraw, write_bonus_file};
use kosoado_study::protocol::{Act, View};
use kosoado_study::record::Outcome;
use kosoado_study::settings::Amount;
use kosoado_study::store::{self, Outdated};

use crate::lab::*;
use crate::settings::prolific;

fn verdicts(lab: &Lab, text: &str) -> Vec<(usize, Verdict, String)> {
    let rows = check_results(lab.folder.path(), &lab.settings, text).unwrap();
    rows.into_iter().map(|row| (row.row, row.verdict, row.worker)).collect()
}

/// Someone who has left, and their code.
fn leaver(lab: &mut Lab, id: &str) -> String {
    let tab = lab.open(id);
    lab.act(tab, Act::Consent { given: false });
    let View::Done { code, .. } = lab.view(tab) else { panic!() };
    code
}

#[test]
fn a_code_is_recognised_however_it_was_typed_and_saved() {
    let mut lab = Lab::new("");
    let code = leaver(&mut lab, "ann");
    let wide: String = code.chars().map(|letter| char::from_u32(letter as u32 + 0xfee0).unwrap()).collect();
    let spaced = format!(" {}\u{3000}{} ", &code[..4], &code[4..]);
    for typed in [code.clone(), code.to_lowercase(), wide, spaced, format!("\"完了コード：{code}\nです\"")] {
        for (separator, newline) in [(",", "\n"), ("\t", "\r\n"), (";", "\r\n"), (",", "\r")] {
            let text =
                format!("設問ID{separator}回答{newline}{newline}{separator}{newline}17{separator}{typed}{newline}");
            assert_eq!(
                verdicts(&lab, &text),
                [(1, Verdict::Unknown, "".into()), (4, Verdict::Ok, "ann".into())],
                "{text}"
            );
        }
    }
}

#[test]
fn a_stray_quotation_mark_hides_nobodys_row() {
    let mut lab = Lab::new("");
    let [ann, bob] = ["ann", "bob"].map(|id| leaver(&mut lab, id));
    for last in ["", "a \"good\" task"] {
        let text = format!("code\tremark\n{ann}\t\"fun\n{bob}\t{last}\n");
        let error = check_results(lab.folder.path(), &lab.settings, &text).unwrap_err();
        assert!(error.to_string().starts_with("row 2: a cell opens with a quotation mark"), "{error}");
    }
}

#[test]
fn shared_borrowed_and_invented_codes_are_told_apart() {
    let mut lab = Lab::new("");
    let [ann, bob, _] = ["ann", "bob", "cat"].map(|id| leaver(&mut lab, id));
    lab.open("dan");
    let link = "https://example.org/?id=";
    let text = format!(
        "{link}ann,{ann}\n{link}cat,{ann}\nx,{ann}\ny,{bob}\nz,{bob}\n{link}cat,AAAAAAAA\n{link}dan,\nw,AAAAAAAA"
    );
    use Verdict::*;
    let found: Vec<_> = verdicts(&lab, &text).into_iter().map(|(_, verdict, _)| verdict).collect();
    assert_eq!(found, [Ok, WrongCode, Shared, Shared, Shared, NoCode, Unfinished, Unknown]);
}

#[test]
fn on_prolific_a_code_counts_only_with_its_outcome() {
    let mut lab = Lab::new(&prolific());
    assert_eq!([leaver(&mut lab, "5f1a"), leaver(&mut lab, "5f1b")], ["NOCONSENT"; 2]);
    let View::Done { url, .. } = lab.view(0) else { panic!() };
    assert_eq!(url.unwrap(), "https://app.prolific.com/submissions/complete?cc=NOCONSENT");
    let found =
        verdicts(&lab, "s1,5f1a,AWAITING REVIEW,NOCONSENT\ns2,5f1b,AWAITING REVIEW,FINISHED\ns3,5f1c,x,FINISHED");
    assert_eq!(
        found.into_iter().map(|(_, verdict, _)| verdict).collect::<Vec<_>>(),
        [Verdict::Ok, Verdict::WrongCode, Verdict::Unknown]
    );
}

#[test]
fn a_bonus_is_in_exactly_one_file() {
    let mut lab = Lab::new(&prolific());
    let data = lab.folder.path().to_owned();
    let [first, second] = ["first.csv", "second.csv"].map(|name| data.join(name));
    leaver(&mut lab, "ann");
    lab.open("unfinished");
    assert_eq!(write_bonus_file(&data, &first).unwrap(), (1, Amount(35)));
    assert_eq!(write_bonus_file(&data, &second).unwrap(), (0, Amount(0)));
    leaver(&mut lab, "bob");
    assert!(write_bonus_file(&data, &first).is_err(), "the first file may be unpaid");
    write_bonus_file(&data, &second).unwrap();
    assert_eq!([first, second].map(|file| std::fs::read_to_string(file).unwrap()), ["ann,0.35\n", "bob,0.35\n"]);
}

fn files_holding(lab: &Lab, text: &str) -> Vec<String> {
    let files = std::fs::read_dir(lab.folder.path()).unwrap().map(|entry| entry.unwrap());
    let holding = files.filter(|file| String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains(text));
    holding.map(|file| file.file_name().into_string().unwrap()).collect()
}

#[test]
fn worker_ids_and_codes_are_kept_apart_from_the_recordings() {
    let mut lab = Lab::new("puzzles.per_pair = 1");
    let (solver, operator) = lab.pair("worker-ann", "worker-bob");
    lab.finish(solver, operator);
    for secret in ["worker-ann", &lab.tabs[solver].worker.code] {
        assert_eq!(files_holding(&lab, secret), ["workers.sqlite"]);
    }
}

#[test]
fn a_withdrawal_leaves_no_trace_and_spares_the_others() {
    let mut lab = Lab::new("");
    let (leaving, partner) = lab.pair("worker-ann", "worker-bob");
    let (other, _) = lab.pair("worker-cat", "worker-dan");
    lab.act(leaving, say("a private remark"));
    lab.act(other, say("an ordinary remark"));
    let gone = lab.tabs[leaving].worker.clone();
    assert!(withdraw(lab.folder.path(), "nobody").unwrap_err().to_string().contains("\"nobody\""));
    let withdrawal = withdraw(lab.folder.path(), &gone.code.to_lowercase()).unwrap();
    assert_eq!((withdrawal.dialogues, withdrawal.is_overwritten), (1, true));

    // The running server must not write them back.
    let outbox = vec![lab.make(leaving, say("a private remark"))];
    lab.deliver(leaving, Some(1), &outbox);
    assert!(lab.study.take_changes().commit(&mut lab.store).unwrap_err().is::<Outdated>());
    lab.restart();
    let (partner, other) = (lab.reopen(partner), lab.reopen(other));
    assert_eq!((lab.outcome(partner), lab.puzzle(other).chat.len()), (Some(Outcome::PartnerLeft), 1));
    assert_eq!(store::profiles(&lab.store).unwrap().len(), 3);
    for trace in ["a private remark", &gone.id, &gone.code] {
        assert_eq!(files_holding(&lab, trace), [""; 0], "{trace}");
    }
    assert!(!files_holding(&lab, "an ordinary remark").is_empty());
}
