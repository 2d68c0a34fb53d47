10 REM ======== CASSE-CODE ========
20 REM Break a secret row of pegs, or let the computer break yours.
30 REM 1-8 a peg, RETURN Verifier, DEL Annuler, I Indice, G hold a peg, B cross out a colour,
40 REM H help, M menu. Cursor keys with SPACE or COPY, or a joystick, work the buttons.
50 REM BASIC 1.0, 64 KB. The search is CASSE.BIN: see casse.asm.
60 REM
70 REM level, pegs, colours, repeats, rows, codes!: the rules. computer: it guesses
75 REM serial!: the game's number, after its level. numbered: the player has typed it
80 REM SECRET$, guess$: codes as digits, with 0 for an empty hole
90 REM row: the row in play, 0 being the secret's. hole: the one selected
100 REM order$: the holes as they were filled. scored: rows played so far
105 REM held, crossed: the holes that are held and the colours crossed out, with bit(n) for the nth
108 REM crossing: Barrer waits for its colour. stale: the message goes at the next peg
110 REM played$: their guesses, end to end. dots(), rings(): their scores
115 REM hints: Indices used. rival: the computer's guesses for the secret. best(), wins(): by level
120 REM scene: 1 menu, 2 filling a row, 3 the computer plays, 4 game over,
130 REM        5 asking, 6 help. action: what a key or a button means
140 REM offer$: the buttons in reach. focus: the one that SPACE presses
150 REM typed$: keys typed ahead. top(), across(): where rows and holes are
160 REM Few strings are kept, or BASIC 1.0 would stop for half a second to tidy them;
170 REM FRE("") does that while nobody waits.
180 REM
200 REM ---- Set-up. The disc system puts &DF in the place of CAS IN OPEN.
210 tape%=(PEEK(&BC77)<>&DF):MODE 1:LOCATE 2,8:PRINT"Chargement : Casse-code"
220 IF tape% THEN LOCATE 2,10:PRINT"Encore une minute environ."
230 REM A second run finds its memory reserved and filled
240 IF HIMEM<&7000 AND PEEK(&9FFF)=88 THEN 280
250 IF HIMEM>=&7000 THEN SYMBOL AFTER 128:POKE &9FFD,HIMEM-256*INT(HIMEM/256):POKE &9FFE,INT(HIMEM/256)
260 MEMORY &6FFF:LOAD"!CASSE.BIN",&7000:POKE &9FFF,88
270 CLOSEIN:REM or BASIC 1.0 keeps the 4 KB buffer that it loaded through
280 DEFINT a-z:GOSUB 8000:level=1:GOSUB 1150:CALL newgame,pegs,colours,repeats,0
290 WHILE INKEY$<>"":WEND:REM keys typed while loading are dropped
300 REM ---- Main loop
310 GOSUB 7000:GOSUB 1000
320 WHILE scene>1
330 IF scene=4 AND rival=0 THEN GOSUB 2600
340 IF scene=3 THEN GOSUB 2500 ELSE GOSUB 4000:GOSUB 500
350 WEND
360 GOTO 310
500 REM ---- Obey a key on the board. In: action
510 IF crossing THEN IF action<>moved THEN 1650
520 IF scene=2 THEN IF action<=colours THEN 1200
530 IF action=help THEN GOSUB 7500:GOTO 5000
540 IF action=menu OR action=escape THEN 1800
550 IF scene=4 AND action=again THEN 1000
560 IF scene<>2 OR action<verify THEN RETURN
570 IF computer THEN ON action-8 GOTO 1500,590,1300,1400,1400:RETURN
580 ON action-8 GOTO 1500,2000,1300,1400,1400,1450,1600
590 RETURN
800 REM ---- Back to the disc's menu, or else to BASIC
810 GOSUB 920:IF tape THEN 910
820 ON ERROR GOTO 830:RUN"DISC"
830 MODE 1:END
900 REM ---- Back to BASIC. A program that follows needs the variables' room.
905 GOSUB 920
910 CLEAR:END
920 REM ---- Leave the machine fit for typing. With a tape, the search is kept for a second run.
930 scene=0:KEY DEF 76,0,88:KEY DEF 77,0,90:KEY DEF 66,0,252
940 PAPER 0:PEN 1:MODE 1:INK 0,1:INK 1,24:INK 2,20:INK 3,6:BORDER 1
950 IF NOT tape THEN MEMORY PEEK(&9FFD)+256*PEEK(&9FFE):SYMBOL AFTER 240
960 RETURN
1000 REM ---- Start a game. In: level, computer, numbered
1010 CALL newgame,pegs,colours,repeats,0
1020 SECRET$="":IF NOT computer THEN GOSUB 3000
1030 scored=0:played$="":held=0:crossed=0:hints=0:rival=computer
1040 row=1+computer:scene=2:focus=1:GOSUB 1100
1050 say1$="À toi !":say2$="":stale=NOT computer
1060 IF computer THEN say1$="Cache un code"
1070 GOTO 5000
1100 REM ---- Empty the row in play, but for the pegs that are held
1110 order$="":hole=1:IF held=0 THEN guess$=STRING$(pegs,"0"):RETURN
1120 FOR i=1 TO pegs:IF held AND bit(i) THEN order$=order$+CHR$(i) ELSE MID$(guess$,i,1)="0"
1130 NEXT:hole=MAX(1,INSTR(guess$,"0")):RETURN
1150 REM ---- A level's rules, and the places of its rows and holes. In: level
1160 pegs=3+level:colours=5+level:repeats=(level>1):rows=10-2*repeats:codes!=codes!(level)
1170 pitch=2*(144\(rows-1)):r=1:FOR y=66 TO 354 STEP pitch:top(r)=y:r=r+1:NEXT
1180 spacing=4*(54\pegs):x=4*((54\pegs+1)\2)
1190 FOR i=1 TO pegs:across(i)=x:x=x+spacing:NEXT:RETURN
1200 REM ---- Put a peg in the selected hole. In: action, its colour
1210 MID$(guess$,hole,1)=CHR$(48+action):held=held AND NOT bit(hole):GOSUB 6000
1220 SOUND 129,note(action),8,12,1
1230 i=INSTR(order$,CHR$(hole)):IF i THEN order$=LEFT$(order$,i-1)+MID$(order$,i+1)
1240 order$=order$+CHR$(hole)
1250 i=INSTR(hole,guess$+guess$,"0"):IF i THEN hole=(i-1)MOD pegs+1
1260 GOSUB 6100:IF stale THEN GOSUB 6850
1270 RETURN
1300 REM ---- Annuler: empty the hole filled last
1310 IF order$="" THEN RETURN
1320 n=ASC(RIGHT$(order$,1)):order$=LEFT$(order$,LEN(order$)-1)
1330 MID$(guess$,n,1)="0":held=held AND NOT bit(n):IF n<>hole THEN GOSUB 6000:hole=n
1340 GOSUB 6000:SOUND 129,638,6,11,1:GOTO 1260
1400 REM ---- Select the next hole. In: action, leftward or rightward
1410 GOSUB 6000:hole=(hole+pegs-2*(action=rightward)-2)MOD pegs+1:GOTO 6100
1450 REM ---- Garder: hold the selected peg or let it go; on an empty hole, the peg put last
1460 IF order$="" THEN say1$="Aucun pion à garder":say2$="":GOTO 1740
1470 i=hole:IF MID$(guess$,i,1)="0" THEN i=ASC(RIGHT$(order$,1))
1480 held=held XOR bit(i):GOSUB 6010:SOUND 129,319,6,11,1:GOTO 1260
1500 REM ---- Verifier, or Valider le code
1510 GOSUB 3100:IF refusal THEN 1700
1520 IF computer THEN 2400
1530 GOSUB 3200:GOSUB 3400:GOSUB 4200
1540 IF dots=pegs THEN say1$="Bravo ! Tu as gagné":GOSUB 2800:GOTO 2900
1550 IF row=rows THEN say1$="Perdu !":say2$="LE SECRET EST TOUT EN HAUT.":GOTO 2900
1560 GOSUB 6850:GOSUB 6200:row=row+1:GOSUB 1100:GOSUB 6300:GOTO 4200
1600 REM ---- Barrer: ask for a colour
1610 crossing=-1:a$="Quelle couleur ?":b$="POUR LA BARRER OU LA RÉTABLIR":GOTO 6820
1650 REM ---- Cross that colour out, or bring it back. Any other key only ends the question.
1660 crossing=0:IF action<=colours THEN crossed=crossed XOR bit(action):b=action:GOSUB 5800
1670 GOTO 6800
1700 REM ---- Refuse the row. In: refusal
1710 n=pegs-LEN(order$):say1$="Il manque"+STR$(n)+" pion"+LEFT$("s",-(n>1))
1720 say2$="REMPLIS CHAQUE TROU."
1730 IF refusal=2 THEN say1$="Pas deux fois la":say2$="même couleur !"
1740 SOUND 129,956,18,13,1:stale=-1:GOTO 6800
1800 REM ---- Back to the menu, after asking in mid-game. That ends a run of wins.
1810 IF scene=4 THEN scene=1:RETURN
1820 resumed=scene:scene=5:a$="Quitter la partie ?":b$="O : oui    N : non":GOSUB 6820
1830 GOSUB 4100:IF action<>yes AND action<>fire THEN scene=resumed:GOTO 6800
1840 IF scored>0 AND NOT computer THEN wins(level)=0
1850 scene=1:RETURN
2000 REM ---- Indice. It lets go of the pegs that are held.
2020 GOSUB 6900:GOSUB 3500:CALL choose,@guess$,0:GOSUB 4200
2030 order$=LEFT$(counting$,pegs):hole=pegs:held=0:hints=MIN(hints+1,99)
2040 GOSUB 6300:SOUND 129,119,12,11,1
2050 say1$=possible$:say2$="ENCORE POSSIBLE"+UPPER$(plural$):stale=0:GOTO 6800
2400 REM ---- The secret is confirmed: the computer takes over
2410 SECRET$=guess$:scene=3:GOSUB 6200:GOSUB 5600
2420 GOSUB 6900:GOSUB 3500:due!=0:RETURN
2500 REM ---- One move of the computer's. It thinks while the last is on show.
2510 CALL choose,@guess$,(level<3)
2520 WHILE scene=3 AND (TIME<due! OR typed$>"")
2530 GOSUB 4200:luck!=RND:IF typed$>"" THEN GOSUB 4000:GOSUB 500
2540 WEND:IF scene<>3 THEN RETURN
2550 GOSUB 6900:row=row+1:GOSUB 6200:GOSUB 3200:GOSUB 3400
2560 IF dots=pegs THEN say1$="Je l'ai trouvé":GOSUB 2800:GOTO 2900
2570 GOSUB 3500:say1$=possible$+" restant"+plural$:say2$="":GOSUB 6800
2580 due!=TIME+270:GOTO 6920
2600 REM ---- The computer breaks the player's secret, unseen, unless a key stops it. Out: rival
2610 CALL newgame,pegs,colours,repeats,1:tries=0
2620 GOSUB 4200:IF typed$="" THEN CALL count:GOSUB 4200
2630 IF typed$="" THEN CALL choose,@guess$,(level<3):GOSUB 4200
2640 IF typed$>"" THEN RETURN
2650 tries=tries+1:GOSUB 3200
2660 IF dots<pegs AND tries<rows THEN CALL addrow,@guess$,dots,rings:GOTO 2620
2670 rival=tries:GOTO 5460
2800 REM ---- In how many guesses. Out: say2$
2810 say2$="en"+STR$(row)+" essai"+LEFT$("s",-(row>1)):RETURN
2900 REM ---- The game is over. In: dots, say1$, say2$
2910 scene=4:GOSUB 6800
2920 IF dots=pegs THEN RESTORE 9400 ELSE RESTORE 9410
2930 FOR i=1 TO 4:READ j,n:SOUND 2,j,n,13,2:NEXT
2940 IF computer THEN 2980
2950 IF dots<pegs THEN wins(level)=0 ELSE wins(level)=MIN(wins(level)+1,99)
2960 IF dots=pegs AND(best(level)=0 OR row<best(level))THEN best(level)=row
2970 GOSUB 6200:GOSUB 6600
2980 luck!=FRE(""):GOSUB 5600:GOTO 4300
3000 REM ---- Draw a game's number, unless one was typed, and spell its secret. Out: SECRET$
3005 REM The multiplier is a prime, so each secret has one number. Its pegs are the digits of
3007 REM the product in base n: the first two from j, the others from k. Scratch: a$, c, i, n
3010 IF NOT numbered THEN serial!=INT(RND*codes!)
3020 numbered=0:rest!=serial!*10007+4321:rest!=rest!-codes!*INT(rest!/codes!)
3030 a$="12345678":n=colours:i=n*(n-1-repeats):k=INT(rest!/i):j=rest!-CREAL(k)*i
3040 FOR i=1 TO pegs:IF i=3 THEN j=k
3050 c=j MOD n+1:j=j\n:SECRET$=SECRET$+MID$(a$,c,1)
3060 IF NOT repeats THEN a$=LEFT$(a$,c-1)+MID$(a$,c+1):n=n-1
3070 NEXT:RETURN
3100 REM ---- May guess$ be played? Out: refusal, 1 incomplete, 2 a repeat
3110 refusal=0:IF INSTR(guess$,"0") THEN refusal=1:RETURN
3120 IF repeats THEN RETURN
3130 FOR i=1 TO pegs-1:IF INSTR(i+1,guess$,MID$(guess$,i,1)) THEN refusal=2
3140 NEXT:RETURN
3200 REM ---- Score guess$ against SECRET$. Out: dots, rings. Scratch: a$, b$, i, j
3210 dots=0:marks=0:b$=SECRET$+""
3220 FOR i=1 TO pegs:a$=MID$(guess$,i,1)
3230 IF a$=MID$(SECRET$,i,1) THEN dots=dots+1
3240 j=INSTR(b$,a$):IF j THEN marks=marks+1:MID$(b$,j,1)="-"
3250 NEXT:rings=marks-dots:RETURN
3400 REM ---- Record the score, show it, and tell the search
3410 dots(row)=dots:rings(row)=rings:scored=row:r=row:GOSUB 6500
3420 SOUND 129,400-45*dots-15*rings,15,12,1:played$=played$+guess$
3430 CALL addrow,@guess$,dots,rings:RETURN
3500 REM ---- Count the possible codes. Out: possible$, plural$
3510 CALL count:rest!=PEEK(&700C)+256*(PEEK(&700D)+256*PEEK(&700E))
3520 plural$=LEFT$("s",-(rest!>1))
3530 possible$=MID$(STR$(rest!),2)+" code"+plural$:RETURN
4000 REM ---- Wait for a key or a button; up and down move the focus. Out: action
4005 REM RETURN is Verifier during a game. Before it and after it, it presses the lit button.
4010 GOSUB 4100:IF action<verify THEN RETURN
4020 IF action=fire OR action=verify AND(scene=1 OR scene=4)THEN action=does(focus):RETURN
4030 IF action<upward THEN RETURN
4040 i=INSTR(offer$,CHR$(focus))+LEN(offer$)-2*(action=downward)-2
4050 b=focus:focus=ASC(MID$(offer$,i MOD LEN(offer$)+1)):GOSUB 5800
4060 b=focus:GOSUB 5800:action=moved:RETURN
4100 REM ---- Wait for a key. RND runs on, so that no two games are alike. Out: k$, action
4110 IF typed$>"" THEN k$=LEFT$(typed$,1):typed$=MID$(typed$,2):GOTO 4130
4120 k$=INKEY$:IF k$="" THEN luck!=RND:GOTO 4120
4130 i=action:action=means(ASC(k$)):IF action=0 THEN action=other
4140 IF action=escape THEN IF i=escape THEN 900:REM ESC twice
4150 RETURN
4200 REM ---- Keep the keys typed ahead: the firmware only holds twenty
4210 k$=INKEY$:IF k$="" OR LEN(typed$)=255 THEN RETURN
4220 typed$=typed$+k$:GOTO 4210
4300 REM ---- Drop those of them that would press Rejouer before it has been seen
4310 GOSUB 4200:a$=typed$:typed$="":IF a$="" THEN RETURN
4320 FOR i=1 TO LEN(a$):k$=MID$(a$,i,1):j=means(ASC(k$))
4330 IF j<>verify AND j<>fire THEN typed$=typed$+k$
4340 NEXT:RETURN
5000 REM ---- Draw the whole board, in any scene. A new one must be up within 1.5 s.
5010 MODE 0:WINDOW#1,1,20,24,25:TAG
5020 REM Lines down the board, cut by bands, make the holes sooner than a shape for each
5030 ORIGIN 0,0,0,231,360,34:CLG teal:h=top(rows)-10
5040 FOR x=across(1)+12 TO 220 STEP spacing:MOVE x,54:DRAW x,h,black:NEXT
5050 h=pitch-6:FOR y=58 TO 330 STEP pitch:ORIGIN 0,0,32,215,y+h,y:CLG teal:NEXT
5060 ORIGIN 0,0,0,367,398,358:CLG:ORIGIN 0,0,232,367,38,34:CLG:ORIGIN 0,0,360,367,356,40:CLG
5070 IF scored THEN GOSUB 5350
5080 IF scene<4 AND NOT computer THEN GOSUB 6700
5090 IF scene>2 THEN a$=SECRET$:r=0:GOSUB 6220 ELSE GOSUB 6300
5100 PRINT#2,title$;:IF scene=4 AND NOT computer THEN 5170
5110 REM The colours' buttons are four black bands, cut in two
5120 FOR y=342 TO 246 STEP -32:ORIGIN 0,0,376,639+144*(y<502-32*colours),y,y-26:CLG black:NEXT
5130 ORIGIN 0,0,496,503,342,220:CLG navy:PRINT#2,seethrough$;LEFT$(palette$,13*colours);opaque$;
5140 IF crossed OR focus>1 THEN GOSUB 5300 ELSE ORIGIN 376,342,0,639,399,0:w=119:h=26:GOSUB 5890
5170 a$=say1$:b$=say2$:GOSUB 6832:IF scene>2 THEN 5600
5200 REM ---- Offer the buttons for filling a row, in the same way. Annuler comes last.
5210 offer$=LEFT$(counting$,colours)+filling$(-computer)
5220 FOR y=198 TO 70 STEP -32:ORIGIN 0,0,376,639,y,y-26:CLG teal:NEXT
5230 IF computer THEN ORIGIN 0,0,376,639,170,168:CLG:ORIGIN 0,0,376,639,102,76:CLG navy
5240 ORIGIN 0,0,496,503,102,44:CLG navy:PAPER#2,teal:PEN#2,white:PRINT#2,panel$(-computer);
5250 IF focus>8 THEN b=focus:GOTO 5800
5260 RETURN
5300 REM ---- Draw again the colours that are lit or crossed out
5310 FOR b=1 TO colours:IF b=focus OR crossed AND bit(b) THEN GOSUB 5800
5320 NEXT:RETURN
5350 REM ---- Draw the rows that have been played
5360 FOR r=1 TO scored:a$=MID$(played$,pegs*(r-1)+1,pegs):GOSUB 6220:GOSUB 6500:GOSUB 4200:NEXT:RETURN
5400 REM ---- Show the closing figures, in the place of the colours
5410 ORIGIN 0,0,376,639,342,140:CLG black:PAPER#2,black:PEN#2,white:RESTORE 9450
5420 FOR r=5 TO 15 STEP 2:READ a$:x=384:y=414-16*r:GOSUB 6950:GOSUB 4200:NEXT
5430 r=5:n=scored:GOSUB 5480:r=7:n=hints:GOSUB 5480:r=13:n=wins(level):GOSUB 5480
5440 r=11:n=best(level):IF n THEN GOSUB 5480 ELSE LOCATE#2,20,r:PRINT#2,"-";
5450 LOCATE#2,14,16:PRINT#2,USING"#######";level*places!(level)+serial!;
5460 REM The computer's guesses, or a flashing sign that it is at work
5470 PAPER#2,black:PEN#2,white:r=9:n=rival:IF n=0 THEN PEN#2,blink:LOCATE#2,20,r:PRINT#2,"?";:RETURN
5480 LOCATE#2,19,r:PRINT#2,USING"##";n;:RETURN
5600 REM ---- Offer the buttons for watching the computer, or for a game that is over
5610 offer$=CHR$(14)+CHR$(15):IF scene=4 THEN offer$=CHR$(13)+offer$
5620 b=focus:focus=ASC(offer$):IF b<=colours AND computer THEN GOSUB 5800
5630 ORIGIN 0,0,376,639,200,74:CLG navy:IF NOT computer THEN GOSUB 5400
5640 FOR n=LEN(offer$) TO 1 STEP -1:b=ASC(MID$(offer$,n)):GOSUB 5810:NEXT:RETURN
5700 REM ---- Draw a colour on its button, dim and struck through if it is crossed out. In: b
5710 PAPER#2,face:PEN#2,white:LOCATE#2,column(b),tier(b):PRINT#2,CHR$(48+b);
5720 c=b+1:IF crossed AND bit(b) THEN c=grey
5730 PLOT 72,-2,c:PRINT CHR$(head+b);:MOVE 72,-8:PRINT CHR$(foot+b);
5740 IF c=grey THEN MOVE 48,-24:DRAW 112,-2,white:MOVE 48,-2:DRAW 112,-24
5750 GOTO 5880
5800 REM ---- Draw any button. In: b. Scratch: x, y, w, h, c
5810 x=32*column(b)-40:y=422-16*tier(b):w=wide(b):h=26:face=face(b)
5820 IF b=tall THEN h=58 ELSE IF b=17+level THEN face=cyan
5830 IF b=focus AND b>8 THEN face=lit
5840 ORIGIN x,y,x,x+w,y,y-h:CLG face:IF b<9 THEN 5700
5850 PAPER#2,face:PEN#2,white:IF b=17+level THEN IF b=focus THEN PEN#2,cyan ELSE PEN#2,navy
5860 LOCATE#2,column(b),tier(b):PRINT#2,label$(b);
5870 IF b=tall THEN LOCATE#2,13,16:PRINT#2,"le code";
5880 IF b<>focus THEN RETURN
5890 MOVE 0,0:DRAW w,0,yellow:DRAW w,-h:DRAW 0,-h:DRAW 0,0:RETURN
6000 REM ---- Draw the selected hole of the lit row, without its frame
6005 i=hole
6010 REM Or hole i. A peg that is held is black, on its colour.
6020 x=across(i):y=top(row)-2:ORIGIN 0,0,x-4,x+31,y+2,y-22:c=ASC(MID$(guess$,i))-48
6030 IF held AND bit(i) THEN CLG c+1:PLOT x,y,black:GOTO 6430
6040 CLG lit:GOTO 6400
6100 REM ---- Frame the selected hole
6110 ORIGIN across(hole),top(row),0,639,399,0
6120 MOVE -4,0:DRAW 28,0,blink:DRAW 28,-24:DRAW -4,-24:DRAW -4,0:RETURN
6200 REM ---- Draw guess$ on its row, unlit
6210 a$=guess$:r=row
6220 REM In: a$, r. Scratch: x, y, c, i
6230 y=top(r)-2:ORIGIN 0,0,8,231-128*(r=0),y+4,y-24:CLG black
6240 FOR i=1 TO LEN(a$):x=across(i):c=ASC(MID$(a$,i))-48:GOSUB 6400:NEXT:RETURN
6300 REM ---- Draw guess$ on its row, lit, with the row's number beside it
6310 y=top(row)-2:ORIGIN 0,0,8,359,y+4,y-24:CLG lit
6315 IF row THEN PLOT 264,y-4,yellow:PRINT MID$(STR$(row),2);
6320 IF order$>"" THEN a$=guess$:GOSUB 6240:GOTO 6340
6330 PLOT 0,0,teal:FOR x=across(1) TO 212 STEP spacing:MOVE x,y-4:PRINT CHR$(hollow);:NEXT
6340 IF held=0 THEN 6370
6350 FOR i=1 TO pegs:IF held AND bit(i) THEN GOSUB 6010
6360 NEXT
6370 GOTO 6100
6400 REM ---- Draw a peg, or a hole if c is 0, on the paper of the last CLG. In: x, y, c
6410 IF c=0 THEN PLOT x,y-4,teal:PRINT CHR$(hollow);:RETURN
6420 PLOT x,y,c+1
6430 PRINT CHR$(head+c);:MOVE x,y-6:PRINT CHR$(foot+c);:RETURN
6500 REM ---- Draw a row's score, dots first. In: r
6510 y=top(r)-2:ORIGIN 236,y-4,232,359,y+4,y-24:CLG navy
6520 PLOT -8,0,white:FOR i=0 TO dots(r)-1:MOVE 20*i,0:PRINT CHR$(dot);:NEXT
6530 PLOT -8,0,cyan:FOR i=dots(r) TO dots(r)+rings(r)-1:MOVE 20*i,0:PRINT CHR$(ring);:NEXT
6540 RETURN
6600 REM ---- Lift the cover, from the bottom up
6610 a$=SECRET$:y=top(0)-2
6620 FOR n=370 TO 388 STEP 6:SOUND 132,2400-6*n,14,9,1,0,8
6630 ORIGIN 0,0,8,359,n+4,n+2:CLG orange:ORIGIN 0,0,8,359,n,n-6:CLG black
6640 GOSUB 6240:GOSUB 4200:NEXT:ORIGIN 0,0,8,359,392,390:CLG black:RETURN
6700 REM ---- Draw the cover
6710 ORIGIN 0,0,8,359,392,364:CLG wine:PLOT 0,0,yellow
6720 FOR x=across(1) TO 212 STEP spacing:MOVE x,384:PRINT"?";:NEXT:RETURN
6800 REM ---- Show the message. In: say1$, say2$
6810 a$=say1$:b$=say2$
6820 REM In: a$, b$. A second line that is all in capitals gets the narrow letters.
6830 CLS#1
6832 PEN#1,yellow:PRINT#1,a$;:IF b$="" THEN RETURN
6835 IF b$<>UPPER$(b$) THEN LOCATE#1,1,2:PEN#1,white:PRINT#1,b$;:RETURN
6840 ORIGIN 0,0,0,639,14,0:CLG navy:a$=b$:x=4:y=12:GOTO 6950
6850 REM ---- Withdraw the message
6860 IF say1$>"" THEN CLS#1:say1$="":say2$=""
6870 stale=0:RETURN
6900 REM ---- Show that the computer is at work: the ink flashes by itself
6910 GOSUB 6850
6920 LOCATE#1,1,2:PEN#1,blink:PRINT#1,"Je cherche...";:RETURN
6950 REM ---- Write capitals at half the width, on the paper of the last CLG. In: a$, x, y
6960 PLOT -9,0,white
6970 FOR i=1 TO LEN(a$):MOVE x,y:PRINT CHR$(MIN(narrow+ASC(MID$(a$,i)),190));:x=x+16:NEXT:RETURN
7000 REM ---- Title and menu. Out: level, computer, numbered
7010 scene=1:focus=21:MODE 0:TAG:RESTORE 9500
7020 FOR n=0 TO 8:x=84+96*n+432*(n>4):y=390+66*(n>4):c=3+n MOD 7:GOSUB 7300:GOSUB 4200:NEXT
7030 ORIGIN 0,0,0,639,258,222:CLG teal:GOSUB 7200:luck!=FRE("")
7040 REM The buttons go up from the bottom: once Facile shows, the menu takes keys
7050 offer$="":FOR b=25 TO 18 STEP -1:offer$=CHR$(b)+offer$:GOSUB 5800:NEXT
7060 GOSUB 4000
7065 IF action=again OR action=yes THEN computer=(action=yes):RETURN
7070 IF action<4 THEN GOSUB 7150:IF NOT hurried THEN GOSUB 7200
7080 IF action=help THEN GOSUB 7500:GOTO 7010
7090 IF action=quit THEN 800
7100 IF action=escape THEN a$="ENCORE ESC POUR REVENIR AU BASIC":GOSUB 7250:GOSUB 4100:GOSUB 7200:GOTO 7060
7110 IF action=bynumber THEN GOSUB 7400:IF numbered THEN computer=0:RETURN
7120 GOTO 7060
7150 REM ---- Change the level. A start that is typed ahead need not wait for the picture.
7160 n=level:level=action:SOUND 129,note(level),8,12,1:GOSUB 1150:GOSUB 4200
7170 i=means(ASC(typed$+" ")):hurried=(i=again OR i=yes):IF hurried THEN RETURN
7180 b=17+level:GOSUB 5800:b=17+n:GOTO 5800
7200 REM ---- Show the level's colours
7210 ORIGIN 0,0,0,639,256,224:CLG black:y=250
7220 FOR c=1 TO colours:x=90+72*c-36*level:GOSUB 6400:NEXT:RETURN
7250 REM ---- Write in the place of those colours. In: a$
7260 ORIGIN 0,0,0,639,256,224:CLG black:x=32:y=254:GOTO 6950
7300 REM ---- Draw the next letter of the title, and its shadow. In: x, y, c
7310 READ a$:FOR j=0 TO 1:w=x+8-8*j:h=y-4+4*j
7320 FOR i=1 TO LEN(a$):b=ASC(MID$(a$,i))-48
7330 ORIGIN 0,0,w+bar(b,0),w+bar(b,1),h-bar(b,2),h-bar(b,3):IF j THEN CLG c ELSE CLG black
7340 NEXT i,j:RETURN
7400 REM ---- Ask for a game's number: its level, then its serial. Out: numbered, level, serial!
7410 a$="TAPE LE NUMÉRO, PUIS RETURN"
7420 GOSUB 7250:b$=""
7430 PAPER#2,black:PEN#2,yellow:LOCATE#2,2,11:PRINT#2,b$;"_ ";:GOSUB 4100
7440 n=action:IF n>8 THEN n=(INSTR("9\0@",k$)+1)\2:IF n THEN n=n+8
7450 IF n THEN b$=LEFT$(b$+CHR$(48+n MOD 10),7):IF LEN(b$)=1 AND n<4 THEN GOSUB 7150:GOTO 7430 ELSE 7430
7460 IF action=undo AND b$>"" THEN b$=LEFT$(b$,LEN(b$)-1):GOTO 7430
7470 IF action<>verify OR b$="" THEN action=other:GOTO 7200
7480 serial!=VAL(b$)-level*places!(level):numbered=(serial!>=0 AND serial!<codes!)
7490 IF numbered THEN RETURN ELSE a$="NUMÉRO INCONNU : ESSAIE ENCORE":GOTO 7420
7500 REM ---- Help, a page at a time. A line that starts with * is a heading, and ink 2 is the rings'.
7510 resumed=scene:scene=6:RESTORE 10000:MODE 1:INK 2,20
7520 FOR n=1 TO 6:MODE 1:PAPER 2:PEN 0:READ a$
7530 PRINT" CASSE-CODE : ";a$;TAB(37);CHR$(48+n);"/6 ";:PAPER 0:LOCATE 1,3:READ a$
7540 WHILE a$<>"."
7550 i=INSTR("*●○",LEFT$(a$+" ",1)):PEN VAL(MID$("1312",i+1,1))
7560 PRINT" ";MID$(a$,1-(i=1)):READ a$:WEND
7570 PEN 3:LOCATE 5,25:PRINT"ESPACE : suite      H : retour";
7580 GOSUB 4100:IF action=help OR action=escape THEN n=6
7590 NEXT:CLS:INK 2,16:scene=resumed:RETURN
8000 REM ---- Set up the names, inks, shapes, keys and buttons
8020 narrow=96:cap=143:head=191:foot=199:hollow=208:dot=209:ring=210:REM characters
8030 newgame=&7000:addrow=&7003:count=&7006:choose=&7009
8040 REM Actions 1 to 8 are the colours, 10 Indice, 14 Garder, 15 Barrer. Button 11 is Annuler too.
8050 verify=9:undo=11:leftward=12:rightward=13:help=16:menu=17:again=18:yes=19:quit=20
8060 bynumber=21:escape=22:other=23:moved=24:upward=25:downward=26:fire=27:tall=12
8070 REM Inks 2 to 9 are the pegs
8080 navy=0:white=1:yellow=3:orange=6:cyan=8:teal=10:black=11:lit=12:wine=13:grey=14:blink=15
8082 REM A new variable moves all the arrays, so those that a new board needs come before them
8084 a$="":b$="":SECRET$="":guess$="":order$="":played$="":say1$="":say2$="":rest!=0:k=0:serial!=0
8085 computer=0:numbered=0:scored=0:held=0:crossed=0:hints=0:rival=0:row=0:hole=0:stale=0:action=0
8086 DIM dots(12),rings(12),top(12),across(6),means(255),note(8),bar(9,3),bit(8),filling$(1),panel$(1)
8088 DIM column(25),tier(25),wide(25),face(25),does(25),label$(25),best(3),wins(3),codes!(3),places!(3)
8090 top(0)=390:RESTORE 9000:FOR i=0 TO 14:READ j:INK i,j:NEXT
8100 INK blink,26,15:SPEED INK 15,15:BORDER 1
8110 FOR i=1 TO 3:READ codes!(i),places!(i):NEXT
8120 FOR c=1 TO 8:READ note(c),a,b,d,e,f,g,h,i,j,n,r
8130 SYMBOL cap+c,0,0,0,0,0,a,b,d:SYMBOL head+c,a,b,d,e,f,g,h,i:SYMBOL foot+c,e,f,g,h,i,j,n,r
8140 bit(c)=MAX(1,2*bit(c-1)):counting$=counting$+CHR$(c):NEXT
8150 SYMBOL hollow,&38,&7C,&7C,&7C,&7C,&7C,&38,0
8160 SYMBOL dot,&60,&F0,&F0,&F0,&F0,&F0,&60,0
8170 SYMBOL ring,&60,&F0,&90,&90,&90,&F0,&60,0
8180 SYMBOL 230,&3C,&7E,&C3,&C3,&C3,&7E,&3C,0:REM a ring for the help's finer pixels
8190 FOR i=1 TO 27:READ a,b:means(a)=i:means(b)=i:NEXT
8200 means(ASC("R"))=again:means(ASC("r"))=again:means(ASC("-"))=6:means(ASC("_"))=8
8210 REM The joystick's buttons become COPY. KM DISARM BREAK makes ESC a key like any other.
8220 KEY DEF 76,0,224:KEY DEF 77,0,224:KEY DEF 66,0,27:CALL &BB48
8225 DEF FNat$(b)=CHR$(31)+CHR$(column(b))+CHR$(tier(b))
8230 FOR b=1 TO 8:column(b)=13-4*(b>4):tier(b)=5+2*((b-1)MOD 4):wide(b)=119-16*(b>4)
8232 face(b)=black:does(b)=b
8234 REM With control codes: the digit in white, a step right, the peg's foot, and its cap above
8236 palette$=palette$+FNat$(b)+"\{15}\{1}"+CHR$(48+b)+"\{9}\{15}"+CHR$(b+1)
8238 palette$=palette$+CHR$(foot+b)+"\{11}\{8}"+CHR$(cap+b):NEXT
8240 FOR b=9 TO 25:READ column(b),tier(b),wide(b),does(b),label$(b):face(b)=teal:NEXT
8250 REM The buttons for filling a row and their labels, in the player's game and in the computer's
8260 filling$(0)="\{9}\{10}\{11}\{16}\{17}\{14}\{15}":filling$(1)="\{12}\{11}\{14}\{15}"
8265 panel$(1)=FNat$(10)+"le code":FOR n=0 TO 1:FOR i=1 TO LEN(filling$(n))
8270 b=ASC(MID$(filling$(n),i)):IF b<>undo THEN panel$(n)=panel$(n)+FNat$(b)+label$(b)
8275 NEXT:panel$(n)=panel$(n)+FNat$(undo)+label$(undo):NEXT
8280 title$=CHR$(14)+CHR$(navy)+"\{31}\{14}\{1}\{15}\{3}CASSE\{31}\{15}\{2}\{15}\{6}-CODE"
8285 seethrough$=CHR$(22)+CHR$(1):opaque$=CHR$(22)+CHR$(0)
8290 FOR b=0 TO 9:FOR i=0 TO 3:READ bar(b,i):NEXT i,b
8300 ENV 1,12,-1,1:ENV 2,10,-1,4
8310 REM @accents
8400 REM ---- Make the narrow letters. The only accent is that of E, at 190.
8410 RESTORE 9600:FOR c=1 TO 27:READ a$,a,b,d,e,f,g,h
8420 SYMBOL MIN(narrow+ASC(a$),190),32*a,32*b,32*d,32*e,32*f,32*g,32*h,0:NEXT
8430 FOR c=211 TO 223:READ a,b,d,e,f,g,h:SYMBOL c,a,b,d,e,f,g,h,0:NEXT:RETURN
9000 REM ---- Inks. Then each level's codes, and the place of its digit in a game's number.
9010 DATA 1,26,16,24,18,14,15,17,20,26,10,0,2,3,13
9020 DATA 360,1000,16807,100000,262144,1000000
9100 REM ---- Each peg's note and its eleven lines
9110 DATA 239,&6C,&EE,&FE,&FE,&FE,&FE,&7C,&7C,&38,&38,&10:REM heart
9120 DATA 213,&10,&10,&38,&FE,&FE,&7C,&38,&7C,&7C,&6C,&44:REM star
9130 DATA 190,&10,&10,&10,&38,&38,&38,&7C,&7C,&7C,&FE,&FE:REM triangle
9140 DATA 179,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE:REM square
9150 DATA 159,&38,&7C,&7C,&FE,&FE,&FE,&FE,&FE,&7C,&7C,&38:REM disc
9160 DATA 142,&C6,&C6,&6C,&6C,&38,&38,&38,&6C,&6C,&C6,&C6:REM cross
9170 DATA 127,&FE,&FE,&FE,0,&FE,&FE,&FE,0,&FE,&FE,&FE:REM bars
9180 DATA 119,&3C,&78,&70,&E0,&E0,&E0,&E0,&E0,&72,&7E,&3C:REM moon
9200 REM ---- Two keys for each action. The digits' second is a French CPC's top row.
9210 DATA 49,38,50,123,51,34,52,39,53,40,54,93,55,125,56,33
9220 DATA 13,13,73,105,127,127,242,8,243,9,71,103,66,98,72,104,77,109
9230 DATA 74,106,79,111,81,113,78,110,27,27,0,0,0,0,240,11,241,10,32,224
9300 REM ---- Buttons 9 to 25: column, row, width, action, label
9305 DATA 13,14,267,9,"Vérifier",13,16,267,10,"Indice",13,18,267,11,"Annuler"
9310 DATA 13,14,267,9,"Valider",13,18,267,18,"Rejouer"
9315 DATA 13,22,119,16,"\{211}\{212}\{213}",17,22,135,17,"\{214}\{215}\{216}":REM H AIDE, M MENU
9320 DATA 13,20,119,14,"\{217}\{218}\{219}",17,20,135,15,"\{220}\{221}\{219}":REM GARDER, BARRER
9330 DATA 2,13,591,1,"1 Facile      \{209}\{209}\{209}\{209}",2,15,591,2,"2 Moyen      \{209}\{209}\{209}\{209}\{209}"
9335 DATA 2,17,591,3,"3 Difficile \{209}\{209}\{209}\{209}\{209}\{209}"
9340 DATA 2,20,591,18,"J Je devine",2,22,591,19,"O L'ordi devine"
9345 DATA 2,24,111,16,"\{211}\{212}\{213}",6,24,111,21,"\{216}\{222}\{223}":REM H AIDE, NUMERO
9350 DATA 10,24,335,20,"Q Quitter"
9360 REM ---- Bars of the title's letters: left, right, top, bottom
9370 DATA 8,71,0,10,8,63,22,32,8,71,44,54,0,23,6,48,56,79,6,48
9380 DATA 0,23,6,26,56,79,28,48,0,23,0,54,56,79,6,54,0,23,6,54
9400 DATA 239,12,190,12,159,12,119,40:REM a win
9410 DATA 319,20,338,20,358,20,478,40:REM a loss
9450 DATA ESSAIS,INDICES,"POUR L'ORDI",RECORD,"SÉRIE","PARTIE NUMÉRO"
9500 DATA 023,0198,01256,01256,0127,023,0234,0247,0127:REM C A S S E C O D E
9600 REM ---- The narrow letters, each with its seven lines, and pairs of them for the small buttons
9610 DATA "A",2,5,5,7,5,5,5, "B",6,5,5,6,5,5,6, "C",3,4,4,4,4,4,3, "D",6,5,5,5,5,5,6
9620 DATA "E",7,4,4,6,4,4,7, "F",7,4,4,6,4,4,4, "G",3,4,4,5,5,5,3, "H",5,5,5,7,5,5,5
9630 DATA "I",7,2,2,2,2,2,7, "J",1,1,1,1,1,5,2, "L",4,4,4,4,4,4,7, "M",5,7,7,5,5,5,5
9640 DATA "N",6,5,5,5,5,5,5, "O",2,5,5,5,5,5,2, "P",6,5,5,6,4,4,4, "Q",2,5,5,5,5,7,3
9650 DATA "R",6,5,5,6,5,5,5, "S",3,4,4,2,1,1,6, "T",7,2,2,2,2,2,2, "U",5,5,5,5,5,5,7
9660 DATA "V",5,5,5,5,5,2,2, "É",1,2,7,4,6,4,7, " ",0,0,0,0,0,0,0, "'",2,2,4,0,0,0,0
9670 DATA ",",0,0,0,0,2,2,4, ".",0,0,0,0,0,0,2, ":",0,0,2,0,0,2,0
9700 DATA 160,160,160,224,160,160,160, 78,164,164,228,164,164,174, 206,168,168,172,168,168,206:REM H AI DE
9710 DATA 160,224,224,160,160,160,160, 174,232,232,172,168,168,174, 202,170,170,170,170,170,174:REM M ME NU
9720 DATA 100,138,138,174,170,170,106, 204,170,170,202,170,170,172, 236,138,138,204,138,138,234:REM GA RD ER
9730 DATA 196,170,170,206,170,170,202, 204,170,170,204,170,170,170, 162,228,238,168,172,168,174:REM BA RR ME
9740 DATA 196,170,170,202,170,170,164:REM RO
10000 REM ---- The help. Each page is a title, its lines and a full stop.
10010 DATA "le but"
10020 DATA "*Trouve le code secret",""
10030 DATA "Une rangée de pions se cache sous le"
10040 DATA "couvercle. Propose des rangées : la"
10050 DATA "note de chacune te met sur la piste.",""
10060 DATA "● un point plein"
10070 DATA "Une bonne couleur, à la bonne place.",""
10080 DATA "○ un anneau"
10090 DATA "Une bonne couleur, mais mal placée.",""
10100 DATA "Les points viennent toujours d'abord :"
10110 DATA "leur ordre ne dit pas quel pion est"
10115 DATA "bien placé.",""
10120 DATA "*L'ordi devine",""
10130 DATA "À toi de composer le secret. Valide-le"
10140 DATA "et regarde la machine le casser.","."
10200 DATA "les touches"
10210 DATA "*Au clavier",""
10220 DATA "1 à 8    pose un pion"
10230 DATA "RETURN   vérifie la rangée"
10240 DATA "DEL      retire le dernier pion posé"
10250 DATA "I        indice : une bonne rangée, et"
10260 DATA "         le compte des codes possibles"
10270 DATA "H        cette aide"
10280 DATA "M        retour au menu"
10290 DATA "R        rejoue, en fin de partie"
10300 DATA "ESC ESC  retour au BASIC",""
10310 DATA "*Aux flèches ou au joystick",""
10320 DATA "\{242} \{243}      choisit le trou"
10330 DATA "\{240} \{241}      choisit le bouton"
10340 DATA "ESPACE   presse ce bouton, tout comme"
10350 DATA "         COPY ou le tir","."
10360 DATA "pour réfléchir"
10362 DATA "*G : garder un pion",""
10364 DATA "Le pion du trou choisi, ou le dernier"
10366 DATA "posé, reviendra à la rangée suivante."
10368 DATA "Un second G le relâche.",""
10370 DATA "*B : barrer une couleur",""
10372 DATA "Tape B, puis la couleur. Ce n'est"
10374 DATA "qu'un pense-bête : tu peux encore la"
10376 DATA "jouer. Recommence pour la rétablir.",""
10378 DATA "*N : choisir une partie",""
10380 DATA "Chaque secret a un numéro, donné à la"
10382 DATA "fin. Au menu, tape N et ce numéro :"
10384 DATA "tu peux ainsi défier tes amis.","."
10400 DATA "niveaux et méthode"
10410 DATA "*Niveau    Pions Couleurs Essais  Codes",""
10420 DATA "FACILE      4      6       10      360"
10430 DATA "MOYEN       5      7       12    16807"
10440 DATA "DIFFICILE   6      8       12   262144",""
10450 DATA "En FACILE, jamais deux fois la même"
10460 DATA "couleur dans une rangée.",""
10470 DATA "*Comment l'ordi s'y prend",""
10480 DATA "C'est le minimax de Donald Knuth : il"
10490 DATA "joue la rangée dont la pire note lui"
10500 DATA "laissera le moins de codes.",""
10510 DATA "En FACILE et en MOYEN, il pèse toutes"
10520 DATA "les rangées, et gagne en cinq et sept"
10530 DATA "essais au plus. En DIFFICILE, il ne"
10540 DATA "pèse que les codes encore possibles :"
10550 DATA "il lui faut au pire neuf essais.","."
10600 DATA "tes questions"
10610 DATA "*L'ordi regarde-t-il mon secret ?"
10620 DATA "Non. Comme l'indice, il ne connaît que"
10630 DATA "les notes.",""
10640 DATA "*Deux cœurs joués, une seule marque ?"
10650 DATA "Chaque pion du secret ne compte qu'une"
10660 DATA "fois : il n'y a donc qu'un cœur.",""
10670 DATA "*L'indice donne-t-il la solution ?"
10680 DATA "Pas forcément, mais suis-le depuis le"
10690 DATA "début et tu gagneras toujours.",""
10700 DATA "*Le secret change-t-il en route ?"
10710 DATA "Jamais.",""
10720 DATA "*Et sur un moniteur vert ?"
10730 DATA "Chaque couleur a sa propre forme.","."
10800 DATA "cinq conseils"
10810 DATA "*1. Ouvre avec des paires",""
10820 DATA "11223 en MOYEN, 112233 en DIFFICILE.",""
10830 DATA "*2. Ne joue que des codes possibles",""
10840 DATA "Ta rangée doit expliquer chaque note.",""
10850 DATA "*3. Change une chose à la fois",""
10860 DATA "Tu sauras ce qui a changé la note.",""
10870 DATA "*4. Compte les couleurs d'abord",""
10880 DATA "Points et anneaux en donnent le total."
10890 DATA "Les places viendront ensuite.",""
10900 DATA "*5. Une note vide vaut de l'or",""
10910 DATA "Toutes ses couleurs sont éliminées.","."
