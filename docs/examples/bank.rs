use gavial::{Comparison, Difference, Model, Player, Reference, Setup, build_disc};

// The bug: line 30 refuses to pay out the whole balance.
const BANK: &str = r#"
10 MODE 1:PRINT "Balance:";balance;"francs"
20 INPUT "Pay in or out";sum
30 IF balance+sum>0 OR sum>=0 THEN balance=balance+sum
40 GOTO 10
"#;

#[derive(Clone, Debug)]
struct Account {
    balance: i32,
}

impl Reference for Account {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        let sum = player.pick(&[10, -10, 20, -20, 50, -50]);
        if self.balance + sum >= 0 {
            self.balance += sum;
        }
        player.type_text(&format!("{sum}\n"))?;
        player.wait(0.5)?;
        player.expect(&format!("Balance: {} francs", self.balance))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let disc = build_disc(Model::Cpc6128, &[("BANK", BANK)])?;
    let comparison = Comparison::new(&Setup::new(Model::Cpc6128), disc, "BANK")?
        .prepare(|player| player.wait_for("Balance", 10.0))?;

    // In a test, `comparison.play(&account, seed)?` is all it takes. Here the bug is expected.
    let account = Account { balance: 0 };
    let failure = (0..20)
        .find_map(|seed| comparison.play(&account, seed).err())
        .ok_or("the bug was not found")?;
    println!("{failure}\n\n{}", failure.to_test("bank.dsk"));
    assert!(failure.steps() <= 3);
    Ok(())
}
