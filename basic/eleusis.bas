10 REM ======== ELEUSIS ========
20 REM Robert Abbott's game of induction. A reconstruction (reconstitution)
30 REM from the description in Jeux & Strategie 49: not the magazine's listing.
40 REM Type a rank (2-10 V D R A, or ? to give up), then a suit (C T P K).
50 REM
60 REM A card is 4 digits: odd, red, figure, suit (1 club 2 diamond 3 heart 4 spade)
70 REM CP$ the last true card, CJ$ the card played, CF$ the card expected
80 REM R(1) to R(5): 1 if that rule is in force. V(): its variant, which is
90 REM   V(1) parity, V(2) colour: 1 alternates, 2 stays the same
100 REM   V(3) 1 never a figure, 2 figures and numbers alternate
110 REM   V(4) 1 forwards, 2 backwards. V(5) the suit never played
120 REM rank: 1 ace to 13 king. C: suit. deck(C): a bit for each rank left
130 REM streak: true cards in a row. tier, place: where the last card lies
140 REM
200 REM ---- Set-up
210 DEFINT a-z:DIM R(5),V(5),deck(4),bit(13),rank$(13),suit$(4)
220 FOR I=1 TO 13:READ rank$(I):bit(I)=2^(I-1):NEXT
230 FOR I=1 TO 4:READ suit$(I):NEXT:letters$="TKCP":circuit$="1243"
240 odds=&1555:figures=&1C00:ENV 1,12,-1,2
250 green=0:white=1:red=2:black=3
260 INK green,9:INK white,26:INK red,6:INK black,0:BORDER 0
270 REM @accents
390 GOSUB 7000
400 REM ---- A game
410 GOSUB 5000:GOSUB 4000:GOSUB 1000
420 streak=0:CJ$="":GOSUB 5200
430 WHILE streak<6 AND found>0
440 GOSUB 4200:IF rank=0 THEN found=0 ELSE GOSUB 600
450 WEND
460 GOSUB 6000
470 GOSUB 4800:IF k$="O" THEN 400
480 IF k$<>"N" THEN 470
490 MODE 1:INK 0,1:INK 1,24:INK 2,20:BORDER 1:PAPER 0:PEN 1:END
600 REM ---- Play a card. In: rank, C
610 deck(C)=deck(C)-bit(rank):GOSUB 3000:CJ$=card$:GOSUB 3100
620 IF true THEN streak=streak+1:CP$=CJ$:GOSUB 5200:say$="Oui, elle est vraie."
630 IF NOT true THEN streak=0:GOSUB 5300:say$="Non, elle est fausse."
640 SOUND 129,716+(477+20*streak)*true,20,12,1
650 GOSUB 5100:GOSUB 5700:GOSUB 2000:GOSUB 3200:RETURN
1000 REM ---- Draw a new rule and a first card that six can follow. In: rules
1010 REM Out: R(), V(), rank, C, CP$, CF$, deck(), found
1020 FOR I=1 TO 5:R(I)=0:V(I)=1+INT(RND*(2-2*(I=5))):NEXT
1030 FOR J=1 TO rules
1040 I=1+INT(RND*5):IF R(I) THEN 1040
1050 R(I)=1:NEXT
1060 rule=0:FOR I=1 TO 5:rule=5*rule+R(I)*V(I):NEXT:IF rule=lastrule THEN 1020
1070 rank=1+INT(RND*13):C=1+INT(RND*4)
1080 IF R(3) AND V(3)=1 AND rank>10 OR R(5) AND C=V(5) THEN 1070
1090 REM Any true card will do at each step: the steps want the same cards or none in common
1100 first=rank:firstsuit=C:GOSUB 1200
1110 FOR TT=1 TO 5:IF found>0 THEN GOSUB 1300
1120 NEXT:IF found=0 THEN 1020
1130 lastrule=rule:rank=first:C=firstsuit
1200 REM ---- Lay a first card from a full deck. In: rank, C
1210 FOR I=1 TO 4:deck(I)=&1FFF:NEXT:GOTO 1320
1300 REM ---- Lay a true card, unseen. In: found, foundsuit
1310 C=foundsuit:rank=1:WHILE(found AND bit(rank))=0:rank=rank+1:WEND
1320 deck(C)=deck(C)-bit(rank):GOSUB 3000:CP$=card$:GOSUB 2000:GOTO 3200
2000 REM ---- The card expected. In: CP$, R(), V(). Out: CF$
2010 CF$=STRING$(4,"*")
2020 FOR I=1 TO 5:IF R(I) THEN ON I GOSUB 2100,2200,2300,2400,2500
2030 NEXT:RETURN
2100 REM ---- Rule 1: parity
2110 MID$(CF$,1,1)=CHR$(ASC(CP$)XOR 2-V(1)):RETURN
2200 REM ---- Rule 2: colour
2210 MID$(CF$,2,1)=CHR$(ASC(MID$(CP$,2))XOR 2-V(2)):RETURN
2300 REM ---- Rule 3: figures
2310 IF V(3)=2 AND MID$(CP$,3,1)="0" THEN MID$(CF$,3,1)="1" ELSE MID$(CF$,3,1)="0"
2320 RETURN
2400 REM ---- Rule 4: the next suit of the round that rules 2 and 5 allow. Scratch: J, a$
2410 J=INSTR(circuit$,RIGHT$(CP$,1))
2420 J=(J+2*V(4)-2)MOD 4+1:a$=MID$(circuit$,J,1)
2430 IF R(5) AND VAL(a$)=V(5) THEN 2420
2440 IF R(2) AND VAL(MID$(CF$,2,1))=J MOD 2 THEN 2420
2450 MID$(CF$,4,1)=a$:RETURN
2500 REM ---- Rule 5: any suit but one
2510 IF RIGHT$(CF$,1)="*" THEN MID$(CF$,4,1)=MID$(letters$,V(5),1)
2520 RETURN
3000 REM ---- A card's four digits. In: rank, C. Out: card$
3010 card$=CHR$(48+rank MOD 2)+CHR$(48-(C=2 OR C=3))+CHR$(48-(rank>10))+CHR$(48+C):RETURN
3100 REM ---- Is CJ$ what CF$ expects? Out: true
3110 true=-1:FOR I=1 TO 4:a$=MID$(CF$,I,1)
3120 IF a$>="0" AND a$<="4" AND a$<>MID$(CJ$,I,1) THEN true=0
3130 NEXT:IF a$=MID$(letters$,C,1) THEN true=0
3140 RETURN
3200 REM ---- Is a true card left? Out: found, such ranks of foundsuit, or 0
3210 wanted=&1FFF:a$=LEFT$(CF$,1):IF a$<>"*" THEN wanted=odds XOR(a$="0")
3220 a$=MID$(CF$,3,1):IF a$<>"*" THEN wanted=wanted AND(figures XOR(a$="0"))
3230 found=0:a$=RIGHT$(CF$,1):FOR I=1 TO 4:IF found>0 THEN 3270
3240 IF MID$(CF$,2,1)=CHR$(49+(I=2 OR I=3)) OR a$=MID$(letters$,I,1) THEN 3270
3250 IF a$>="1" AND a$<="4" AND a$<>CHR$(48+I) THEN 3270
3260 found=deck(I)AND wanted:foundsuit=I
3270 NEXT:RETURN
4000 REM ---- Ask for the number of rules. Out: rules
4010 ask$="Nombre de règles":hint$="1 à 5, ou RETURN seul : au hasard":GOSUB 4600
4020 IF answer$="" THEN rules=1+INT(RND*5):GOTO 4050
4030 rules=INSTR("12345",answer$)
4040 IF rules=0 OR LEN(answer$)>1 THEN say$="Il faut un chiffre de 1 à 5.":GOSUB 5600:GOTO 4010
4050 say$="Je choisis une règle secrète...":GOTO 5700
4200 REM ---- Ask for a card that is still in the deck. Out: rank, 0 to give up, and C
4210 ask$="Hauteur":hint$="2 à 10, V, D, R, A   ? : abandon":GOSUB 4600
4220 rank=0:IF answer$="?" THEN RETURN
4230 IF answer$="1" THEN answer$="A"
4240 FOR I=1 TO 13:IF answer$=rank$(I) THEN rank=I
4250 NEXT:IF rank=0 THEN say$="Tape 2 à 10, V, D, R ou A.":GOTO 4300
4260 ask$="Couleur du "+rank$(rank):IF rank=1 THEN ask$="Couleur de l'A" ELSE IF rank=12 THEN ask$="Couleur de la D"
4270 hint$="C ♥    T ♣    P ♠    K ♦":GOSUB 4600:C=0:IF LEN(answer$)=1 THEN C=INSTR(letters$,answer$)
4280 IF C=0 THEN say$="Il fallait C, T, P ou K. Recommence.":GOTO 4300
4290 IF(deck(C)AND bit(rank))>0 THEN RETURN ELSE say$="Cette carte est déjà sortie."
4300 GOSUB 5600:GOTO 4210
4600 REM ---- Read a line, in capitals and without blanks. In: ask$, hint$. Out: answer$
4610 answer$="":LOCATE#3,2,2:PRINT#3,hint$;:LOCATE#3,2,1:PRINT#3,ask$;" ? _";CHR$(8);
4620 GOSUB 4800:IF k$=CHR$(13) THEN CLS#3:RETURN
4630 IF k$=CHR$(127) AND answer$>"" THEN answer$=LEFT$(answer$,LEN(answer$)-1):PRINT#3,CHR$(8);"_ ";CHR$(8);CHR$(8);
4640 IF k$>" " AND k$<CHR$(127) AND LEN(answer$)<12 THEN answer$=answer$+k$:PRINT#3,k$;"_";CHR$(8);
4650 GOTO 4620
4800 REM ---- Wait for a key. RND runs on, so that no two games are alike. Out: k$
4810 k$=INKEY$:IF k$="" THEN luck!=RND:GOTO 4810
4820 k$=UPPER$(k$):RETURN
5000 REM ---- An empty table. Windows: 1 cards, 2 message, 3 question, 4 headings
5010 MODE 1:WINDOW#1,1,40,2,22:WINDOW#2,1,40,23,23:WINDOW#3,1,40,24,25:WINDOW#4,1,40,1,1
5020 PAPER#1,green:FOR I=3 TO 4:PAPER#I,black:PEN#I,white:CLS#I:NEXT:PEN#2,white
5030 PRINT#4," VRAI   FAUX";TAB(25);"Série : 0 sur 6";:tier=1:GOTO 5550
5100 REM ---- Show the run
5110 LOCATE#4,33,1:PRINT#4,CHR$(48+streak);:RETURN
5200 REM ---- Lay a true card, on a new row. In: rank, C
5210 IF CJ$="" THEN say$="À toi : quelle carte peut suivre ?":GOSUB 5700
5220 GOSUB 5500:place=0:x=2:GOTO 5400
5300 REM ---- Lay a false card, going on to a new row after eight. In: rank, C
5310 IF place=8 THEN GOSUB 5500:place=0
5320 place=place+1:x=4+4*place
5400 REM ---- Draw a card. In: rank, C, x, tier
5410 a$=RIGHT$(" "+rank$(rank),2)+CHR$(225+C):PEN black+(C=2 OR C=3)
5420 I=16*x-16:J=420-16*tier:ORIGIN I,J,I,I+47,J,J-24:CLG white:ORIGIN I,J,0,639,399,0
5430 MOVE -2,-2:DRAW -2,-22,white:MOVE 48,-2:DRAW 48,-22:MOVE 50,-4:DRAW 50,-24,black:DRAW 46,-26:DRAW 2,-26
5440 PAPER white:LOCATE x,tier:PRINT a$;:RETURN
5500 REM ---- Go down a row, scrolling at the foot of the table
5510 IF tier<21 THEN tier=tier+2:RETURN
5520 GOSUB 5530:GOTO 5550
5530 LOCATE#1,1,21:PRINT#1,CHR$(10);CHR$(10);" ";:RETURN
5550 REM ---- The line between true and false
5560 ORIGIN 0,0,0,639,382,48:MOVE 88,48:DRAW 88,382,white:MOVE 90,48:DRAW 90,382,black:RETURN
5600 REM ---- Refuse an answer. In: say$
5610 SOUND 129,956,15,12,1
5620 PAPER#2,red:GOTO 5720
5700 REM ---- Show a message. In: say$
5710 PAPER#2,green
5720 CLS#2:PRINT#2," ";say$;:RETURN
6000 REM ---- The end: make room under the cards, and tell the rule
6010 J=22-rules:WHILE tier>J-2:GOSUB 5530:tier=tier-2:WEND:GOSUB 5550
6020 WINDOW#3,1,40,J,25:CLS#3:LOCATE#3,1,2:PRINT#3," La règle était :"
6030 IF R(1) THEN IF V(1)=1 THEN PRINT#3," - pair et impair alternent" ELSE PRINT#3," - la parité ne change pas"
6040 IF R(2) THEN IF V(2)=1 THEN PRINT#3," - rouge et noir alternent" ELSE PRINT#3," - on reste en rouge, ou en noir"
6050 IF R(3) THEN IF V(3)=1 THEN PRINT#3," - jamais de figure" ELSE PRINT#3," - figures et nombres alternent"
6060 IF R(4) THEN IF V(4)=1 THEN PRINT#3," - on tourne ♣ ♦ ♠ ♥"; ELSE PRINT#3," - on tourne ♥ ♠ ♦ ♣";
6070 IF R(4) THEN IF R(2) OR R(5) THEN PRINT#3,", sauf les exclus" ELSE PRINT#3
6080 IF R(5) THEN PRINT#3," - jamais de ";suit$(V(5));" ";CHR$(225+V(5))
6090 LOCATE#3,2,26-J:PRINT#3,"Une autre partie (O/N) ?";
6100 say$="Perdu : plus aucune carte ne convient.":IF rank=0 THEN say$="Perdu : tu abandonnes."
6110 RESTORE 9030:IF streak=6 THEN say$="Bravo ! Six cartes vraies de suite.":RESTORE 9020
6120 WINDOW#2,1,40,J,J:GOSUB 5620
6130 FOR TT=1 TO 4:READ I,J:SOUND 2,I,J,13,1:NEXT:RETURN
7000 REM ---- Title and instructions
7010 MODE 1:tier=2:FOR TT=1 TO 7:C=VAL(MID$(circuit$,(TT-1)MOD 4+1,1)):x=3+4*TT
7020 a$=" "+MID$("ELEUSIS",TT,1)+CHR$(225+C):PEN black+(C=2 OR C=3):GOSUB 5420:NEXT
7030 WINDOW#1,1,40,4,6:PAPER#1,black:PEN#1,white:CLS#1
7040 PRINT#1,"    ELEUSIS, un jeu de Robert Abbott":PRINT#1,"   Une reconstitution du programme de"
7050 PRINT#1,"      Jeux & Stratégie numéro 49";
7060 PAPER green:PEN white:LOCATE 1,8:RESTORE 9100
7070 FOR I=1 TO 16:READ a$:PRINT" ";a$:NEXT
7080 WINDOW#1,1,40,25,25:CLS#1:PRINT#1,TAB(10);"Appuie sur une touche";:GOTO 4800
9000 DATA A,2,3,4,5,6,7,8,9,10,V,D,R
9010 DATA "trèfle","carreau","cœur","pique"
9020 DATA 239,12,190,12,159,12,119,24:REM a win
9030 DATA 319,20,338,20,358,20,478,24:REM a loss
9100 DATA "Une règle secrète dit quelle carte"
9110 DATA "peut en suivre une autre. Devine-la !",""
9120 DATA "Une carte vraie s'empile à gauche, une"
9130 DATA "fausse s'aligne à droite. Chacune ne"
9140 DATA "sert qu'une fois. Six vraies de suite"
9150 DATA "et tu as gagné.",""
9160 DATA "Observe la parité (A, V et R impairs,"
9170 DATA "D paire), le rouge et le noir, les"
9180 DATA "figures (V, D, R) et les ♣ ♦ ♥ ♠.",""
9190 DATA "Pour jouer, tape la hauteur :"
9200 DATA "  2 à 10, V, D, R ou A, et RETURN"
9210 DATA "puis C ♥, T ♣, P ♠ ou K ♦, et RETURN."
9220 DATA "Tape ? pour donner ta langue au chat."
