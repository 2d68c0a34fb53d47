10 REM ======== CASSE-CODE ========
20 REM Break a secret row of pegs, or let the computer break yours.
30 REM 1-8 a peg, RETURN Verifier, DEL Annuler, I Indice, H help, M menu.
40 REM Cursor keys with SPACE or COPY, or a joystick, work the buttons.
50 REM BASIC 1.0, 64 KB. The search is CASSE.BIN: see casse.asm.
60 REM
70 REM level, pegs, colours, repeats, rows: the rules. computer: it guesses
80 REM SECRET$, guess$: codes as digits, with 0 for an empty hole
90 REM row: the row in play, 0 being the secret's. hole: the one selected
100 REM order$: the holes as they were filled. scored: rows played so far
110 REM played$: their guesses, end to end. dots(), rings(): their scores
120 REM scene: 1 menu, 2 filling a row, 3 the computer plays, 4 game over,
130 REM        5 asking, 6 help. action: what a key or a button means
140 REM offer$: the buttons in reach. focus: the one that SPACE presses
150 REM typed$: keys typed ahead. top(), across(): where rows and holes are
160 REM Few strings are kept, or BASIC 1.0 would stop for half a second to tidy them;
170 REM FRE("") does that while nobody waits.
180 REM
200 REM ---- Set-up. A second run finds its memory reserved and filled.
210 MODE 1:PRINT"Chargement..."
220 IF HIMEM>=&7800 THEN SYMBOL AFTER 192:MEMORY &77FF:POKE &9FFF,0
230 IF PEEK(&9FFF)<>87 THEN LOAD"!CASSE.BIN",&7800:POKE &9FFF,87
240 DEFINT a-z:GOSUB 8000:ON BREAK GOSUB 900
250 level=1
300 REM ---- Main loop
310 GOSUB 7000
320 GOSUB 1000
330 WHILE scene>1
340 IF scene=3 THEN GOSUB 2500 ELSE GOSUB 4000:GOSUB 500
350 WEND
360 GOTO 310
500 REM ---- Obey a key on the board. In: action
510 IF action=help THEN GOSUB 7500:GOSUB 5000:RETURN
520 IF action=menu THEN GOSUB 1800:RETURN
530 IF scene=4 AND action=again THEN GOSUB 1000
540 IF scene<>2 OR action=again THEN RETURN
550 IF action<=colours THEN GOSUB 1200:RETURN
560 IF action>8 THEN ON action-8 GOSUB 1500,2000,1300,1400,1400
570 RETURN
900 REM ---- Leave the machine fit for typing
910 scene=0:KEY DEF 76,0,88:KEY DEF 77,0,90
920 MODE 1:INK 0,1:INK 1,24:INK 2,20:INK 3,6:BORDER 1:PAPER 0:PEN 1:END
1000 REM ---- Start a game. In: level, computer
1010 pegs=3+level:colours=5+level:repeats=(level>1):rows=10-2*repeats
1020 CALL newgame,pegs,colours,repeats
1030 SECRET$="":IF NOT computer THEN GOSUB 3000
1040 scored=0:played$="":row=1+computer:scene=2:GOSUB 1100:focus=1
1050 say1$="À toi de jouer !":say2$="":stale=NOT computer
1060 IF computer THEN say1$="Cache un code, puis":say2$="Valider le code"
1070 pitch=2*(144\(rows-1)):r=1:FOR y=66 TO 354 STEP pitch:top(r)=y:r=r+1:NEXT
1080 spacing=4*(54\pegs):x=4*((54\pegs+1)\2):FOR i=1 TO pegs:across(i)=x:x=x+spacing:NEXT:GOTO 5000
1100 REM ---- Empty the row in play
1110 guess$=STRING$(pegs,"0"):order$="":hole=1:RETURN
1200 REM ---- Put a peg in the selected hole. In: action, its colour
1210 MID$(guess$,hole,1)=CHR$(48+action):GOSUB 6000
1220 SOUND 129,note(action),8,12,1
1230 i=INSTR(order$,CHR$(hole)):IF i THEN order$=LEFT$(order$,i-1)+MID$(order$,i+1)
1240 order$=order$+CHR$(hole)
1250 i=INSTR(hole,guess$+guess$,"0"):IF i THEN hole=(i-1)MOD pegs+1
1260 GOSUB 6100:IF stale THEN GOSUB 6850
1270 RETURN
1300 REM ---- Annuler: empty the hole filled last
1310 IF order$="" THEN RETURN
1320 i=ASC(RIGHT$(order$,1)):order$=LEFT$(order$,LEN(order$)-1)
1330 MID$(guess$,i,1)="0":IF i<>hole THEN GOSUB 6000:hole=i
1340 GOSUB 6000:SOUND 129,638,6,11,1:GOTO 1260
1400 REM ---- Select the next hole. In: action, leftward or rightward
1410 GOSUB 6000:hole=(hole+pegs-2*(action=rightward)-2)MOD pegs+1:GOTO 6100
1500 REM ---- Verifier, or Valider le code
1510 GOSUB 3100:IF refusal THEN 1700
1520 IF computer THEN 2400
1530 GOSUB 3200:GOSUB 3400:GOSUB 4200
1540 IF dots=pegs THEN say1$="Bravo ! Tu as gagné":GOSUB 2800:GOTO 2900
1550 IF row=rows THEN say1$="Perdu ! Le secret":say2$="est tout en haut.":GOTO 2900
1560 GOSUB 6850:GOSUB 6200:row=row+1:GOSUB 1100:GOSUB 6300:GOTO 4200
1700 REM ---- Refuse the row. In: refusal
1710 say1$="Il manque un pion :":say2$="remplis chaque trou."
1720 IF refusal=2 THEN say1$="Pas deux fois la":say2$="même couleur !"
1730 SOUND 129,956,18,13,1:stale=-1:GOTO 6800
1800 REM ---- Back to the menu, after asking in mid-game
1810 IF scene=4 THEN scene=1:RETURN
1820 resumed=scene:scene=5:a$="Quitter la partie ?":b$="O : oui    N : non":GOSUB 6820
1830 GOSUB 4100:IF action=yes OR action=fire THEN scene=1:RETURN
1840 scene=resumed:GOTO 6800
2000 REM ---- Indice
2010 IF computer THEN RETURN
2020 GOSUB 6900:GOSUB 3500:CALL choose,@guess$,0:GOSUB 4200
2030 order$="":FOR i=1 TO pegs:order$=order$+CHR$(i):NEXT:hole=pegs
2040 GOSUB 6300:SOUND 129,119,12,11,1
2050 say1$=codes$:say2$="encore possible"+plural$:stale=0:GOTO 6800
2400 REM ---- The secret is confirmed: the computer takes over
2410 SECRET$=guess$:scene=3:GOSUB 6200:GOSUB 5600
2420 GOSUB 6900:GOSUB 3500:due!=0:RETURN
2500 REM ---- One move of the computer's. It thinks while the last is on show.
2510 CALL choose,@guess$,(level=1)
2520 WHILE scene=3 AND (TIME<due! OR typed$>"")
2530 GOSUB 4200:luck!=RND:IF typed$>"" THEN GOSUB 4010:GOSUB 500
2540 WEND:IF scene<>3 THEN RETURN
2550 GOSUB 6900:row=row+1:GOSUB 6200:GOSUB 3200:GOSUB 3400
2560 IF dots=pegs THEN say1$="Je l'ai trouvé":GOSUB 2800:GOTO 2900
2570 GOSUB 3500:say1$=codes$+" restant"+plural$:say2$="":GOSUB 6800
2580 due!=TIME+300:GOTO 6920
2800 REM ---- In how many guesses. Out: say2$
2810 say2$="en"+STR$(row)+" essai":IF row>1 THEN say2$=say2$+"s"
2820 RETURN
2900 REM ---- The game is over. In: dots, say1$, say2$
2910 scene=4:GOSUB 6800
2920 IF dots=pegs THEN RESTORE 9400 ELSE RESTORE 9410
2930 FOR i=1 TO 4:READ j,n:SOUND 2,j,n,13,2:NEXT
2940 IF NOT computer THEN GOSUB 6200:GOSUB 6600
2950 GOSUB 5600:luck!=FRE(""):RETURN
3000 REM ---- Draw a secret. Out: SECRET$. Scratch: a$
3010 WHILE LEN(SECRET$)<pegs
3020 a$=CHR$(49+INT(RND*colours))
3030 IF repeats OR INSTR(SECRET$,a$)=0 THEN SECRET$=SECRET$+a$
3040 WEND:RETURN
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
3500 REM ---- Count the possible codes. Out: codes$, plural$
3510 CALL count:codes!=PEEK(&780C)+256*(PEEK(&780D)+256*PEEK(&780E))
3520 plural$="":IF codes!>1 THEN plural$="s"
3530 codes$=MID$(STR$(codes!),2)+" code"+plural$:RETURN
4000 REM ---- Wait for a key or a button; up and down move the focus. Out: action
4010 GOSUB 4100:IF action<upward THEN RETURN
4020 IF action=fire THEN action=does(focus):RETURN
4030 i=INSTR(offer$,CHR$(focus))+LEN(offer$)-2*(action=downward)-2
4040 b=focus:focus=ASC(MID$(offer$,i MOD LEN(offer$)+1)):GOSUB 5800
4050 b=focus:GOSUB 5800:action=other:RETURN
4100 REM ---- Wait for a key. RND runs on, so that no two games are alike. Out: action
4110 IF typed$>"" THEN k$=LEFT$(typed$,1):typed$=MID$(typed$,2):GOTO 4130
4120 k$=INKEY$:IF k$="" THEN luck!=RND:GOTO 4120
4130 action=means(ASC(k$)):IF action=0 THEN action=other
4140 RETURN
4200 REM ---- Keep the keys typed ahead: the firmware only holds twenty
4210 k$=INKEY$:IF k$="" OR LEN(typed$)=255 THEN RETURN
4220 typed$=typed$+k$:GOTO 4210
5000 REM ---- Draw the whole board, in any scene
5010 MODE 0:WINDOW#1,1,20,24,25:TAG
5020 ORIGIN 0,0,0,367,398,34:CLG teal
5030 MOVE 0,34:DRAW 0,398,cyan:DRAW 364,398:MOVE 4,34:DRAW 364,34,black:DRAW 364,396
5040 MOVE 8,38:DRAW 356,38,cyan:MOVE 8,362:DRAW 356,362
5050 GOSUB 5200:GOSUB 4200
5060 FOR r=1 TO scored:a$=MID$(played$,pegs*(r-1)+1,pegs):GOSUB 6220:GOSUB 6500:GOSUB 4200:NEXT
5070 IF scene=4 OR computer THEN ORIGIN 0,0,8,359,392,364:CLG black ELSE GOSUB 6700
5080 IF scene>2 THEN a$=SECRET$:r=0:GOSUB 6220 ELSE GOSUB 6300
5090 PAPER#2,navy:PEN#2,yellow:LOCATE#2,14,1:PRINT#2,"CASSE";
5100 PEN#2,orange:LOCATE#2,15,2:PRINT#2,"-CODE";
5110 FOR b=1 TO colours:GOSUB 5700:NEXT:GOSUB 4200:GOSUB 6800:GOTO 5620
5200 REM ---- Drill the holes. Lines down the board, cut by bands, beat a shape for each.
5210 h=top(rows):w=across(1):ORIGIN w+8,50,8,231,h-10,52
5215 FOR x=0 TO 199 STEP spacing:MOVE x,0:DRAW x,300,black:MOVE x+8,0:DRAW x+8,300:NEXT
5220 n=pitch-8:FOR y=58 TO 330 STEP pitch:ORIGIN 0,0,8,231,y+n,y:CLG teal:NEXT
5230 ORIGIN w+12,50,8,231,h-8,50:FOR x=0 TO 199 STEP spacing:MOVE x,0:DRAW x,300:NEXT
5240 n=pitch-12:FOR y=60 TO 330 STEP pitch:ORIGIN 0,0,8,231,y+n,y:CLG teal:NEXT
5250 n=2*((pitch-24)\4):ORIGIN 8,n,232,359,h+n,40:CLG navy:ORIGIN 8,n,0,639,399,0
5260 FOR y=66 TO h STEP pitch:MOVE 0,y:DRAW 348,y:NEXT:RETURN
5600 REM ---- Offer the buttons that the scene allows. Annuler comes last.
5610 ORIGIN 0,0,376,639,200,100:CLG navy
5620 offer$=CHR$(14)+CHR$(15):IF scene=4 THEN offer$=CHR$(13)+offer$
5630 IF scene>2 THEN b=focus:focus=ASC(offer$):IF b<=colours THEN GOSUB 5700
5640 IF scene=2 THEN offer$=CHR$(11)+offer$:IF computer THEN offer$=CHR$(12)+offer$ ELSE offer$=CHR$(9)+CHR$(10)+offer$
5650 FOR n=LEN(offer$) TO 1 STEP -1:b=ASC(MID$(offer$,n)):IF b<>11 THEN GOSUB 5800
5660 NEXT:IF scene>2 THEN RETURN
5670 offer$=LEFT$(palette$,colours)+offer$:b=11:GOTO 5800
5700 REM ---- Draw a colour's button. In: b. Scratch: x, y
5710 x=32*column(b)-40:y=422-16*tier(b):ORIGIN 0,0,x,x+103,y,y-26
5720 IF b=focus THEN CLG yellow:face=lit ELSE CLG grey:face=black
5730 ORIGIN x,y,x+8,x+95,y-2,y-24:CLG face
5740 PAPER#2,face:PEN#2,white:LOCATE#2,column(b),tier(b):PRINT#2,CHR$(48+b);
5750 PLOT 60,-2,b+1:PRINT CHR$(head+b);:MOVE 60,-8:PRINT CHR$(foot+b);:RETURN
5800 REM ---- Draw any button. In: b. Scratch: x, y, w, h
5810 IF b<9 THEN 5700
5820 x=32*column(b)-40:y=422-16*tier(b):w=32*wide(b)+7:h=26-32*(b=12)
5830 IF b=focus THEN face=lit:edge=yellow:shade=yellow ELSE face=teal:edge=cyan:shade=black
5840 IF b=15+level THEN face=wine:PEN#2,yellow ELSE PEN#2,white
5850 ORIGIN x,y,x,x+w,y,y-h:CLG face
5860 MOVE 0,-h:DRAW 0,0,edge:DRAW w,0:MOVE 4,-h:DRAW w,-h,shade:IF b>15 THEN DRAW w,-2
5870 PAPER#2,face:LOCATE#2,column(b),tier(b):PRINT#2,MID$(labels$,label(b),label(b+1)-label(b));
5880 IF b=12 THEN LOCATE#2,13,16:PRINT#2,"le code";
5890 RETURN
6000 REM ---- Draw the selected hole of the lit row, without its frame
6010 x=across(hole):y=top(row)-2:ORIGIN 0,0,x-4,x+31,y+2,y-22:CLG lit
6020 c=ASC(MID$(guess$,hole))-48:GOTO 6400
6100 REM ---- Frame the selected hole
6110 ORIGIN across(hole),top(row),0,639,399,0
6120 MOVE -4,0:DRAW 28,0,blink:DRAW 28,-24:DRAW -4,-24:DRAW -4,0:RETURN
6200 REM ---- Draw guess$ on its row, unlit
6210 a$=guess$:r=row
6220 REM In: a$, r. Scratch: x, y, c, i
6230 y=top(r)-2:ORIGIN 0,0,8,231,y+4,y-24:CLG black
6240 FOR i=1 TO LEN(a$):x=across(i):c=ASC(MID$(a$,i))-48:GOSUB 6400:NEXT:RETURN
6300 REM ---- Draw guess$ on its row, lit, with the row's number beside it
6310 y=top(row)-2:ORIGIN 0,0,8,231,y+4,y-24:CLG lit
6320 MOVE 8,y+4:DRAW 228,y+4,yellow:MOVE 8,y-24:DRAW 228,y-24
6330 a$=guess$:GOSUB 6240:GOSUB 6100:IF row=0 THEN RETURN
6340 ORIGIN 0,0,232,359,y,y-20:CLG lit:PLOT 248,y-4,yellow:PRINT STR$(row);:RETURN
6400 REM ---- Draw a peg, or a hole if c is 0, on the paper of the last CLG. In: x, y, c
6410 IF c=0 THEN PLOT x,y-4,teal:PRINT CHR$(hollow);:RETURN
6420 PLOT x,y,c+1:PRINT CHR$(head+c);:MOVE x,y-6:PRINT CHR$(foot+c);:RETURN
6500 REM ---- Draw a row's score, dots first. In: r
6510 y=top(r)-2:ORIGIN 236,y-4,232,359,y,y-20:CLG navy
6520 PLOT -8,0,white:FOR i=0 TO dots(r)-1:MOVE 20*i,0:PRINT CHR$(dot);:NEXT
6530 PLOT -8,0,orange:FOR i=dots(r) TO dots(r)+rings(r)-1:MOVE 20*i,0:PRINT CHR$(ring);:NEXT
6540 RETURN
6600 REM ---- Lift the cover, from the bottom up
6610 a$=SECRET$:y=top(0)-2
6620 FOR n=370 TO 388 STEP 6:SOUND 132,2400-6*n,14,9,1,0,8
6630 ORIGIN 0,0,8,359,n+4,n+2:CLG orange:ORIGIN 0,0,8,359,n,n-6:CLG black
6640 GOSUB 6240:NEXT:ORIGIN 0,0,8,359,392,390:CLG black:RETURN
6700 REM ---- Draw the cover
6710 ORIGIN 0,0,8,359,392,364:CLG wine
6720 MOVE 8,364:DRAW 8,392,red:DRAW 356,392:MOVE 12,364:DRAW 356,364,black:DRAW 356,390
6730 MOVE 256,380:DRAW 332,380,orange:MOVE 260,378:DRAW 336,378,black:PLOT 0,0,yellow
6740 FOR i=1 TO pegs:MOVE across(i),384:PRINT"?";:NEXT:RETURN
6800 REM ---- Show the message. In: say1$, say2$
6810 a$=say1$:b$=say2$
6820 REM In: a$, b$
6830 CLS#1:PEN#1,yellow:PRINT#1,a$;:LOCATE#1,1,2:PEN#1,white:PRINT#1,b$;:RETURN
6850 REM ---- Withdraw the message
6860 IF say1$>"" THEN CLS#1:say1$="":say2$=""
6870 stale=0:RETURN
6900 REM ---- Show that the computer is at work: the ink flashes by itself
6910 GOSUB 6850
6920 LOCATE#1,1,2:PEN#1,blink:PRINT#1,"Je cherche...";:RETURN
7000 REM ---- Title and menu. Out: level, computer
7010 scene=1:focus=19:MODE 0:TAG:RESTORE 9500
7020 FOR n=0 TO 8:x=84+96*n+432*(n>4):y=390+66*(n>4):c=3+n MOD 7:GOSUB 7300:NEXT
7030 ORIGIN 0,0,0,639,258,222:CLG teal:GOSUB 7200:GOSUB 4200:luck!=FRE("")
7040 REM The buttons go up from the bottom: once Facile shows, the menu takes keys
7060 offer$="":FOR b=22 TO 16 STEP -1:offer$=CHR$(b)+offer$:GOSUB 5800:NEXT
7080 GOSUB 4000
7090 IF action<4 THEN GOSUB 7150:GOTO 7080
7100 IF action=help THEN GOSUB 7500:GOTO 7010
7110 IF action=quit THEN 900
7120 IF action<>again AND action<>yes THEN 7080
7130 computer=(action=yes):RETURN
7150 REM ---- Change the level. A start that is typed ahead need not wait for the picture.
7160 n=level:level=action:b=15+level:SOUND 129,note(level),8,12,1:GOSUB 5800:GOSUB 4200
7170 IF typed$>"" THEN i=means(ASC(typed$)):IF i=again OR i=yes THEN RETURN
7180 b=15+n:GOSUB 5800
7200 REM ---- Show the level's colours
7210 ORIGIN 0,0,0,639,256,224:CLG black:y=250
7220 FOR c=1 TO 5+level:x=90+72*c-36*level:GOSUB 6400:NEXT:RETURN
7300 REM ---- Draw the next letter of the title, and its shadow. In: x, y, c
7310 READ a$:FOR j=0 TO 1:w=x+8-8*j:h=y-4+4*j
7320 FOR i=1 TO LEN(a$):b=ASC(MID$(a$,i))-48
7330 ORIGIN 0,0,w+bar(b,0),w+bar(b,1),h-bar(b,2),h-bar(b,3):IF j THEN CLG c ELSE CLG black
7340 NEXT i,j:RETURN
7500 REM ---- Help, a page at a time. A line that starts with * is a heading.
7510 resumed=scene:scene=6:RESTORE 10000
7520 FOR n=1 TO 5:MODE 1:PAPER 2:PEN 1:READ a$
7530 PRINT" CASSE-CODE : ";a$;TAB(37);CHR$(48+n);"/5 ";:PAPER 0:LOCATE 1,3:READ a$
7540 WHILE a$<>"."
7550 IF LEFT$(a$,1)="*" THEN PEN 3:PRINT" ";MID$(a$,2) ELSE PEN 1:PRINT" ";a$
7560 READ a$:WEND
7570 PEN 3:LOCATE 5,25:PRINT"ESPACE : suite      H : retour";
7580 GOSUB 4100:IF action=help THEN n=5
7590 NEXT:scene=resumed:RETURN
8000 REM ---- Set up the names, inks, shapes, keys and buttons
8010 DIM dots(12),rings(12),top(12),across(6),means(255),note(8),bar(9,3)
8020 DIM column(22),tier(22),wide(22),does(22),label(23)
8030 head=191:foot=199:hollow=208:dot=209:ring=210:REM characters
8040 newgame=&7800:addrow=&7803:count=&7806:choose=&7809:top(0)=390
8050 REM Actions 1 to 8 are the colours, 9 Verifier, 10 Indice, 11 Annuler
8060 leftward=12:rightward=13:help=14:menu=15:again=16:yes=17:quit=18:other=19
8070 upward=20:downward=21:fire=22
8080 REM Inks 2 to 9 are the pegs
8090 navy=0:white=1:red=2:yellow=3:orange=6:cyan=8
8100 teal=10:black=11:lit=12:wine=13:grey=14:blink=15
8110 RESTORE 9000:FOR i=0 TO 14:READ j:INK i,j:NEXT
8120 INK blink,26,15:SPEED INK 15,15:BORDER 1
8130 FOR c=1 TO 8:READ note(c),a,b,d,e,f,g,h,i,j,n,r
8140 SYMBOL head+c,a,b,d,e,f,g,h,i:SYMBOL foot+c,e,f,g,h,i,j,n,r
8150 palette$=palette$+CHR$(c):NEXT
8160 SYMBOL hollow,&38,&7C,&7C,&7C,&7C,&7C,&38,0
8170 SYMBOL dot,&60,&F0,&F0,&F0,&F0,&F0,&60,0
8180 SYMBOL ring,&60,&90,&90,&90,&90,&90,&60,0
8185 SYMBOL 211,&3C,&66,&C3,&C3,&C3,&C3,&66,&3C:REM a ring for the help's finer pixels
8190 FOR i=1 TO 22:READ a,b:means(a)=i:means(b)=i:NEXT:means(ASC("R"))=again:means(ASC("r"))=again
8200 REM The joystick's buttons become COPY
8210 KEY DEF 76,0,224:KEY DEF 77,0,224
8220 FOR b=1 TO 8:column(b)=13-4*(b>4):tier(b)=5+2*((b-1)MOD 4)
8230 wide(b)=3:does(b)=b:NEXT:label(9)=1
8240 FOR b=9 TO 22:READ column(b),tier(b),wide(b),does(b),a$
8245 labels$=labels$+a$:label(b+1)=LEN(labels$)+1:NEXT
8250 FOR b=0 TO 9:FOR i=0 TO 3:READ bar(b,i):NEXT i,b
8260 ENV 1,12,-1,1:ENV 2,10,-1,4
8300 REM @accents
8400 RETURN
9000 REM ---- Inks
9010 DATA 1,26,6,24,18,11,15,17,20,26,10,0,2,3,13
9100 REM ---- Each peg's note and its eleven lines
9110 DATA 239,&6C,&EE,&FE,&FE,&FE,&FE,&7C,&7C,&38,&38,&10:REM heart
9120 DATA 213,&10,&10,&38,&FE,&FE,&7C,&38,&7C,&7C,&6C,&44:REM star
9130 DATA 190,&10,&10,&10,&38,&38,&38,&7C,&7C,&7C,&FE,&FE:REM triangle
9140 DATA 179,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE,&FE:REM square
9150 DATA 159,&38,&7C,&7C,&FE,&FE,&FE,&FE,&FE,&7C,&7C,&38:REM disc
9160 DATA 142,&C6,&C6,&6C,&6C,&38,&38,&38,&6C,&6C,&C6,&C6:REM cross
9170 DATA 127,&FE,&FE,&FE,0,&FE,&FE,&FE,0,&FE,&FE,&FE:REM bars
9180 DATA 119,&3C,&78,&70,&E0,&E0,&E0,&E0,&E0,&72,&7E,&3C:REM moon
9200 REM ---- Two keys for each action. The digits' second is the French top row.
9210 DATA 49,38,50,123,51,34,52,39,53,40,54,93,55,125,56,33
9220 DATA 13,13,73,105,127,127,242,8,243,9,72,104,77,109
9230 DATA 74,106,79,111,81,113,0,0,240,11,241,10,32,224
9300 REM ---- Buttons 9 to 22: column, row, width, action, label
9310 DATA 13,14,8,9,"Vérifier",13,16,8,10,"Indice",13,18,8,11,"Annuler"
9320 DATA 13,14,8,9,"Valider",13,14,8,16,"Rejouer",13,20,8,14,"H Aide",13,22,8,15,"M Menu"
9330 DATA 2,13,18,1,"1 Facile      \{209}\{209}\{209}\{209}",2,15,18,2,"2 Moyen      \{209}\{209}\{209}\{209}\{209}"
9335 DATA 2,17,18,3,"3 Difficile \{209}\{209}\{209}\{209}\{209}\{209}"
9340 DATA 2,20,18,16,"J Je devine",2,22,18,17,"O L'ordi devine"
9350 DATA 2,24,7,14,"H Aide",10,24,10,18,"Q Quitter"
9360 REM ---- Bars of the title's letters: left, right, top, bottom
9370 DATA 8,71,0,10,8,63,22,32,8,71,44,54,0,23,6,48,56,79,6,48
9380 DATA 0,23,6,26,56,79,28,48,0,23,0,54,56,79,6,54,0,23,6,54
9400 DATA 239,12,190,12,159,12,119,40:REM a win
9410 DATA 319,20,338,20,358,20,478,40:REM a loss
9500 DATA 023,0198,01256,01256,0127,023,0234,0247,0127:REM C A S S E C O D E
10000 REM ---- The help. Each page is a title, its lines and a full stop.
10010 DATA "le but"
10020 DATA "*Trouve le code secret",""
10030 DATA "Une rangée de pions se cache sous le"
10040 DATA "couvercle. Propose des rangées : la"
10050 DATA "note de chacune te met sur la piste.",""
10060 DATA "*\{231} un point plein"
10070 DATA "Une bonne couleur, à la bonne place.",""
10080 DATA "*\{211} un anneau"
10090 DATA "Une bonne couleur, mais mal placée.",""
10100 DATA "Les points viennent toujours d'abord :"
10110 DATA "leur ordre ne te dit rien des trous.",""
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
10290 DATA "R        rejoue, une fois la partie"
10300 DATA "         finie",""
10310 DATA "*Aux flèches ou au joystick",""
10320 DATA "\{242} \{243}      choisit le trou"
10330 DATA "\{240} \{241}      choisit le bouton"
10340 DATA "ESPACE   presse ce bouton, tout comme"
10350 DATA "         COPY ou le tir","."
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
10510 DATA "En FACILE, il pèse les 360 rangées et"
10520 DATA "gagne en cinq coups au plus. Ailleurs,"
10530 DATA "il ne pèse que les codes encore"
10540 DATA "possibles : il lui faut au pire huit"
10550 DATA "coups en MOYEN, neuf en DIFFICILE.","."
10600 DATA "tes questions"
10610 DATA "*L'ordi regarde-t-il mon secret ?"
10620 DATA "Non. Comme l'indice, il ne connaît que"
10630 DATA "les notes.",""
10640 DATA "*Deux rouges joués, une seule marque ?"
10650 DATA "Chaque pion du secret ne compte qu'une"
10660 DATA "fois : il n'y a donc qu'un rouge.",""
10670 DATA "*L'indice donne-t-il la solution ?"
10680 DATA "Pas forcément, mais suis-le depuis le"
10690 DATA "début et tu gagneras toujours.",""
10700 DATA "*Le secret change-t-il en route ?"
10710 DATA "Jamais.",""
10720 DATA "*Et sur un moniteur vert ?"
10730 DATA "Chaque couleur a sa forme à elle.","."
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
