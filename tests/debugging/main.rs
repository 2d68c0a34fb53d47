//! The debugger by its three ways in: scripts and tests, the prompt, and the adapter.

mod adapter;
#[path = "../common/mod.rs"]
mod common;
mod editor;
mod machine_code;
mod prompt;
mod scripts;

use common::{Folder, Outcome, Roms};

const SUMS: &str = "\
10 REM sums
20 DIM b(3,3):total=0:n$=\"x\"
30 FOR i=1 TO 3:FOR j%=1 TO 3 STEP 2
40 GOSUB 100
50 NEXT:NEXT
60 INPUT \"n\";n
70 IF n>2 THEN total=total*n:PRINT \"big\" ELSE PRINT \"small\"
80 WHILE k<2:k=k+1:WEND:DEF FNd(x)=2*x
90 PRINT b(n,1):END
100 REM one square
110 b(i,j%)=i*j%:IF i=2 THEN total=total+b(i,j%):n$=n$+\"y\"
120 RETURN
";

/// One model with one set of ROMs.
struct Cpc {
    model: u16,
    roms: Roms,
}

const FREE_6128: Cpc = Cpc {
    model: 6128,
    roms: Roms::Free,
};

/// A failed test's output ends with the one at fault.
fn each_model(roms: Roms) -> impl Iterator<Item = Cpc> {
    [464, 664, 6128].into_iter().map(move |model| {
        println!("on the {model}");
        Cpc { model, roms }
    })
}

impl Cpc {
    fn gavial(&self, folder: Folder, arguments: &str, input: &str) -> Outcome {
        let arguments = format!("{arguments} --model {}", self.model);
        folder.on(self.roms).gavial(&arguments, input)
    }

    fn script(&self, listing: &str, script: &str) -> Outcome {
        let folder = Folder::with_listing(listing);
        folder.write("s.txt", script);
        self.gavial(folder, "run --headless --script s.txt a.bas", "")
    }

    /// What a script that succeeds prints.
    #[track_caller]
    fn printed(&self, listing: &str, script: &str) -> String {
        self.script(listing, script).succeeds().out
    }

    fn prompt(&self, listing: &str, input: &str) -> Outcome {
        let folder = Folder::with_listing(listing);
        self.gavial(folder, "debug --headless a.bas", input)
    }
}
