//! The debugger by its three ways in: scripts and tests, the prompt, and the adapter.

mod adapter;
#[path = "../common/desk.rs"]
mod desk;
mod machine_code;
mod prompt;
mod scripts;

use desk::{Desk, Outcome};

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

/// The flags for one model and one set of ROMs.
struct Cpc(String);

impl Cpc {
    fn desk(listing: &str) -> Desk {
        let desk = Desk::new();
        desk.write("a.bas", listing);
        desk
    }

    fn script(&self, listing: &str, script: &str) -> Outcome {
        let desk = Self::desk(listing);
        desk.write("s.txt", script);
        desk.gavial(
            &format!("run --headless --script s.txt a.bas {}", self.0),
            "",
        )
    }

    /// What a script that succeeds prints.
    #[track_caller]
    fn printed(&self, listing: &str, script: &str) -> String {
        self.script(listing, script).succeeds().out
    }

    fn prompt(&self, listing: &str, input: &str) -> Outcome {
        Self::desk(listing).gavial(&format!("debug --headless a.bas {}", self.0), input)
    }
}

fn on_each_model(roms: &str, test: fn(&Cpc)) {
    for model in ["464", "664", "6128"] {
        println!("on the {model}");
        test(&Cpc(format!("--model {model}{roms}")));
    }
}

fn free_6128() -> Cpc {
    Cpc("--model 6128".into())
}

/// Makes two tests of each of these functions.
#[macro_export]
macro_rules! on_both_rom_sets {
    ($($name:ident,)*) => {$(
        mod $name {
            #[test]
            fn on_the_free_roms() {
                $crate::on_each_model("", super::$name);
            }

            #[test]
            #[ignore = "needs GAVIAL_GENUINE_ROMS"]
            fn on_amstrads_roms() {
                let folder = std::env::var("GAVIAL_GENUINE_ROMS").unwrap();
                $crate::on_each_model(&format!(" --roms {folder}"), super::$name);
            }
        }
    )*};
}
