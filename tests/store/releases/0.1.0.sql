BEGIN TRANSACTION;
CREATE TABLE actions (
	id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	edition_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	undone_by INTEGER, 
	CONSTRAINT pk_actions PRIMARY KEY (id), 
	CONSTRAINT fk_actions_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_actions_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_actions_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "actions" VALUES(1,1,1,1,1,'edit','Changed ''The'' from DT to -LRB-','','2027-01-02 09:11:33.461277',NULL);
INSERT INTO "actions" VALUES(2,2,2,1,1,'edit','Changed ''Ása'' from NPR-N to .','','2027-01-02 09:11:33.500291',NULL);
INSERT INTO "actions" VALUES(3,3,3,1,1,'edit','Changed ''Zoë Marsh'' from Person to Company','','2027-01-02 09:11:33.545436',NULL);
INSERT INTO "actions" VALUES(4,4,4,1,1,'edit','Changed ''Zoë'' from NNP to NNS','','2027-01-02 09:11:33.604446',NULL);
INSERT INTO "actions" VALUES(5,5,5,1,1,'edit','Changed ''Zoë'' from NNP to IN','','2027-01-02 09:11:33.650552',NULL);
INSERT INTO "actions" VALUES(6,6,6,1,1,'edit','Changed ''Oban Rowing Café'' from ORG to PER','','2027-01-02 09:11:33.706943',NULL);
INSERT INTO "actions" VALUES(7,7,7,1,1,'edit','Changed ''Zoë'' from NNP to JJ','','2027-01-02 09:11:33.752284',NULL);
INSERT INTO "actions" VALUES(8,8,8,1,1,'edit','Changed ''Zoë'' from Zoë to ja','','2027-01-02 09:11:33.823096',NULL);
INSERT INTO "actions" VALUES(9,9,9,1,1,'edit','Changed ''Zoë'' from Zoë to .','','2027-01-02 09:11:33.898293',NULL);
INSERT INTO "actions" VALUES(10,10,10,1,1,'edit','Changed ''Zoë'' from Zoë to a','','2027-01-02 09:11:33.964593',NULL);
INSERT INTO "actions" VALUES(11,11,11,1,1,'edit','Changed ''Zoë'' from PROPN to ADP','','2027-01-02 09:11:34.008525',NULL);
INSERT INTO "actions" VALUES(12,12,12,1,1,'edit','Changed ''Zoë'' from Zoë to ahoy','','2027-01-02 09:11:34.070104',NULL);
INSERT INTO "actions" VALUES(13,13,13,1,1,'edit','Changed ''Zoë'' from Zoë to at','','2027-01-02 09:11:34.151224',NULL);
INSERT INTO "actions" VALUES(14,14,14,1,1,'edit','Changed ''Zoë'' from Zoë to at','','2027-01-02 09:11:34.246647',NULL);
INSERT INTO "actions" VALUES(15,15,15,1,1,'edit','Changed ''Zoë Marsh'' from PER to LOC','','2027-01-02 09:11:34.285262',NULL);
INSERT INTO "actions" VALUES(16,16,16,1,1,'edit','Changed ''Zoë Marsh'' from PER to LOC','','2027-01-02 09:11:34.317938',NULL);
INSERT INTO "actions" VALUES(17,17,17,1,1,'edit','Changed ''Zoë'' from NNP to .','','2027-01-02 09:11:34.355024',NULL);
INSERT INTO "actions" VALUES(18,18,18,1,1,'edit','Changed ''Zoë Marsh'' from PER to LOC','','2027-01-02 09:11:34.392714',NULL);
INSERT INTO "actions" VALUES(19,19,19,1,1,'edit','Changed ''Zoë Marsh'' from PER to LOC','','2027-01-02 09:11:34.429159',NULL);
INSERT INTO "actions" VALUES(20,20,20,1,1,'edit','Changed ''Darüber'' from PROAV to $.','','2027-01-02 09:11:34.463768',NULL);
INSERT INTO "actions" VALUES(21,21,21,1,1,'edit','Changed ''Der'' from ART to NN','','2027-01-02 09:11:34.501263',NULL);
INSERT INTO "actions" VALUES(22,22,22,1,1,'edit','Changed ''Zoë Marsh'' from PER to LOC','','2027-01-02 09:11:34.540785',NULL);
INSERT INTO "actions" VALUES(23,23,23,1,1,'edit','Changed ''Zoë'' from NNP to ,','','2027-01-02 09:11:34.594665',NULL);
INSERT INTO "actions" VALUES(24,24,24,1,1,'edit','Changed ''Zoë'' from PER to LOC','','2027-01-02 09:11:34.648833',NULL);
INSERT INTO "actions" VALUES(25,25,25,1,1,'edit','Changed ''Zoë'' from n.person to n.food','','2027-01-02 09:11:34.712447',NULL);
INSERT INTO "actions" VALUES(26,26,26,1,1,'edit','Changed ''tied up'' from strong to weak','','2027-01-02 09:11:34.777192',NULL);
INSERT INTO "actions" VALUES(27,27,27,1,1,'edit','Changed ''Darüber'' from PROAV to $(','','2027-01-02 09:11:34.811527',NULL);
INSERT INTO "actions" VALUES(28,28,28,1,1,'edit','Changed ''Zoë'' from NNP to DT','','2027-01-02 09:11:34.848207',NULL);
INSERT INTO "actions" VALUES(29,29,29,0,1,'verdict','Marked ''lima'' as error, with a note','','2027-01-02 09:11:34.909520',NULL);
INSERT INTO "actions" VALUES(30,29,29,1,1,'edit','Changed ''Lima'' from PER to LOC','','2027-01-02 09:11:34.941219',NULL);
INSERT INTO "actions" VALUES(31,29,29,1,1,'decision','Flagged NIL on ''Lima'', suggesting LOC','','2027-01-02 09:11:34.984167',NULL);
INSERT INTO "actions" VALUES(32,29,30,2,1,'update','Updated from newer files. Sentences added: 1, removed: 0, reworded: 0','','2027-01-02 09:11:35.158225',NULL);
INSERT INTO "actions" VALUES(33,29,30,3,1,'carry-over','Carried over the corrections that still apply: 1','','2027-01-02 09:11:35.159031',NULL);
INSERT INTO "actions" VALUES(34,29,30,3,1,'decision','Kept ''Ana'' as PER','','2027-01-02 09:11:35.183673',35);
INSERT INTO "actions" VALUES(35,29,30,3,1,'undo','Undid: Kept ''Ana'' as PER','','2027-01-02 09:11:35.198034',NULL);
INSERT INTO "actions" VALUES(36,30,31,1,1,'edit','Settled ''lima'': NIL','','2027-01-02 09:11:35.380160',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE annotator_files (
	edition_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	annotator VARCHAR NOT NULL, 
	path VARCHAR NOT NULL, 
	format VARCHAR NOT NULL, 
	dialect JSON NOT NULL, 
	encoding VARCHAR NOT NULL, 
	blocks JSON NOT NULL, 
	CONSTRAINT pk_annotator_files PRIMARY KEY (edition_id, position), 
	CONSTRAINT fk_annotator_files_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "annotator_files" VALUES(31,0,'a','corpus.txt','columns','{"layout": {"separator": "\t", "columns": ["word", "col2"], "least": 2, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "spans", "layers": ["col2"], "column": 1, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8','["Lima\tB-LOC\n\n"]');
INSERT INTO "annotator_files" VALUES(31,1,'b','corpus.txt','columns','{"layout": {"separator": "\t", "columns": ["word", "col2"], "least": 2, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "spans", "layers": ["col2"], "column": 1, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8','["Lima\tO\n\n"]');
CREATE TABLE block_changes (
	action_id INTEGER NOT NULL, 
	block INTEGER NOT NULL, 
	"before" VARCHAR NOT NULL, 
	"after" VARCHAR NOT NULL, 
	CONSTRAINT pk_block_changes PRIMARY KEY (action_id, block), 
	CONSTRAINT fk_block_changes_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "block_changes" VALUES(1,0,'*x* A small treebank (with a header) *x*

( (S
    (NP-SBJ-1 (DT The) (NN ferry) )
    (VP (VBD tried)
      (S
        (NP-SBJ (-NONE- *-1) )
        (VP (TO to)
          (VP (VB cast)
            (PRT (RP off) )))))
    (. .) ))
','*x* A small treebank (with a header) *x*

( (S
    (NP-SBJ-1 (-LRB- The) (NN ferry) )
    (VP (VBD tried)
      (S
        (NP-SBJ (-NONE- *-1) )
        (VP (TO to)
          (VP (VB cast)
            (PRT (RP off) )))))
    (. .) ))
');
INSERT INTO "block_changes" VALUES(2,1,'
( (IP-MAT (NP-SBJ (NPR-N Ása-ása))
	  (VBDI sá-sjá)
	  (NP-OB1 (N-A skip$-skip) (D-A $ið-hinn))
	  (. .-.)) (ID SAGA,.1))
','
( (IP-MAT (NP-SBJ (. Ása-ása))
	  (VBDI sá-sjá)
	  (NP-OB1 (N-A skip$-skip) (D-A $ið-hinn))
	  (. .-.)) (ID SAGA,.1))
');
INSERT INTO "block_changes" VALUES(3,0,'T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T3	Place 22 32	Port Ellen
T4	Place 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
','T1	Company 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T3	Place 22 32	Port Ellen
T4	Place 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
');
INSERT INTO "block_changes" VALUES(4,0,'-DOCSTART- -X- -X- O

Zoë NNP I-NP I-PER
sailed VBD I-VP O
Port NNP I-NP I-LOC
Ellen NNP I-NP I-LOC
Oban NNP B-NP B-LOC

','-DOCSTART- -X- -X- O

Zoë NNS I-NP I-PER
sailed VBD I-VP O
Port NNP I-NP I-LOC
Ellen NNP I-NP I-LOC
Oban NNP B-NP B-LOC

');
INSERT INTO "block_changes" VALUES(5,0,'Zoë	NNP	B-PER
sailed	VBD	O
to	IN	O
Port	NNP	B-LOC
Ellen	NNP	I-LOC

','Zoë	IN	B-PER
sailed	VBD	O
to	IN	O
Port	NNP	B-LOC
Ellen	NNP	I-LOC

');
INSERT INTO "block_changes" VALUES(6,0,'# sent_id = n1
1	Oban	B-ORG	S-LOC
2	Rowing	I-ORG	O
3	Café	E-ORG	O
4	is	O	O
5	shut	O	O

','# sent_id = n1
1	Oban	B-PER	S-LOC
2	Rowing	I-PER	O
3	Café	E-PER	O
4	is	O	O
5	shut	O	O

');
INSERT INTO "block_changes" VALUES(7,0,'#begin document (log/01); part 000
log/01  0  0    Zoë  NNP  (TOP(S(NP*)      -   -  -  -  (PERSON)  (ARG0*)  (1)
log/01  0  1   left  VBD         (VP*  leave  01  -  -         *     (V*)    -
log/01  0  2   Port  NNP         (NP*      -   -  -  -     (GPE*   (ARG1*    -
log/01  0  3  Ellen  NNP        *))))      -   -  -  -        *)       *)    -

','#begin document (log/01); part 000
log/01  0  0    Zoë  JJ  (TOP(S(NP*)      -   -  -  -  (PERSON)  (ARG0*)  (1)
log/01  0  1   left  VBD         (VP*  leave  01  -  -         *     (V*)    -
log/01  0  2   Port  NNP         (NP*      -   -  -  -     (GPE*   (ARG1*    -
log/01  0  3  Ellen  NNP        *))))      -   -  -  -        *)       *)    -

');
INSERT INTO "block_changes" VALUES(8,0,'# sentence-text: Zoë korjaa ja myy verkkoja
1	Zoë	Zoë	PROPN	N	_	2	nsubj	2:PBArg_0|4:PBArg_0|4:nsubj	_
2	korjaa	korjata	VERB	V	_	0	root	_	PBSENSE=korjata.1
3	ja	ja	CONJ	C	_	2	cc	_	_
4	myy	myydä	VERB	V	_	2	conj	_	PBSENSE=myydä.1
5	verkkoja	verkko	NOUN	N	_	4	dobj	4:PBArg_1	_

','# sentence-text: Zoë korjaa ja myy verkkoja
1	Zoë	ja	PROPN	N	_	2	nsubj	2:PBArg_0|4:PBArg_0|4:nsubj	_
2	korjaa	korjata	VERB	V	_	0	root	_	PBSENSE=korjata.1
3	ja	ja	CONJ	C	_	2	cc	_	_
4	myy	myydä	VERB	V	_	2	conj	_	PBSENSE=myydä.1
5	verkkoja	verkko	NOUN	N	_	4	dobj	4:PBArg_1	_

');
INSERT INTO "block_changes" VALUES(9,0,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Tense=Past	4	aux	4:aux	_
3	n''t	not	PART	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	4:punct	_

','# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	.	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Tense=Past	4	aux	4:aux	_
3	n''t	not	PART	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	4:punct	_

');
INSERT INTO "block_changes" VALUES(10,0,'# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE
# source_sent_id = . . c1
1	Zoë	Zoë	PROPN	_	_	2	nsubj	_	_	*
2	took	take	VERB	_	_	0	root	_	_	1:LVC.full;2:LVC.full
3	a	a	DET	_	_	4	det	_	_	*
4	walk	walk	NOUN	_	_	2	obj	_	_	1
5	and	and	CCONJ	_	_	6	cc	_	_	*
6	bath	bath	NOUN	_	_	4	conj	_	_	2

','# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE
# source_sent_id = . . c1
1	Zoë	a	PROPN	_	_	2	nsubj	_	_	*
2	took	take	VERB	_	_	0	root	_	_	1:LVC.full;2:LVC.full
3	a	a	DET	_	_	4	det	_	_	*
4	walk	walk	NOUN	_	_	2	obj	_	_	1
5	and	and	CCONJ	_	_	6	cc	_	_	*
6	bath	bath	NOUN	_	_	4	conj	_	_	2

');
INSERT INTO "block_changes" VALUES(11,0,'# global.columns = FORM UPOS CONLL:NER LEMMA
Zoë	PROPN	B-PER	Zoë
rows	VERB	O	row
to	ADP	O	to
Port	PROPN	B-LOC	Port
Ellen	PROPN	I-LOC	Ellen

','# global.columns = FORM UPOS CONLL:NER LEMMA
Zoë	ADP	B-PER	Zoë
rows	VERB	O	row
to	ADP	O	to
Port	PROPN	B-LOC	Port
Ellen	PROPN	I-LOC	Ellen

');
INSERT INTO "block_changes" VALUES(12,0,'# sent_id = p1
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	ARG0	ARG0
2	hopes	hope	VERB	VBZ	_	0	root	_	_	hope.01	V	_
3	to	to	PART	TO	_	4	mark	_	_	_	_	_
4	mend	mend	VERB	VB	_	2	xcomp	_	_	mend.01	ARG1	V
5	nets	net	NOUN	NNS	_	4	obj	_	_	_	_	ARG1

','# sent_id = p1
1	Zoë	ahoy	PROPN	NNP	_	2	nsubj	_	_	_	ARG0	ARG0
2	hopes	hope	VERB	VBZ	_	0	root	_	_	hope.01	V	_
3	to	to	PART	TO	_	4	mark	_	_	_	_	_
4	mend	mend	VERB	VB	_	2	xcomp	_	_	mend.01	ARG1	V
5	nets	net	NOUN	NNS	_	4	obj	_	_	_	_	ARG1

');
INSERT INTO "block_changes" VALUES(13,0,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	Supersense=n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	MWECat=V.VPC.full|MWELemma=tie <2> up|MWELen=4|MWEString=tied <2> up|Supersense=v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	Supersense[coding]=p.Gestalt|Supersense[scene]=p.Possessor
4	boat	boat	NOUN	NN	_	2	obj	_	Supersense=n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_
6	at	at	ADP	IN	_	9	case	_	Supersense=p.Locus
7	the	the	DET	DT	_	9	det	_	_
8	fish	fish	NOUN	NN	_	9	compound	_	MWECat=N|MWELemma=fish market|MWELen=2|Supersense=n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	SpaceAfter=No

','# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	at	PROPN	NNP	_	2	nsubj	_	Supersense=n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	MWECat=V.VPC.full|MWELemma=tie <2> up|MWELen=4|MWEString=tied <2> up|Supersense=v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	Supersense[coding]=p.Gestalt|Supersense[scene]=p.Possessor
4	boat	boat	NOUN	NN	_	2	obj	_	Supersense=n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_
6	at	at	ADP	IN	_	9	case	_	Supersense=p.Locus
7	the	the	DET	DT	_	9	det	_	_
8	fish	fish	NOUN	NN	_	9	compound	_	MWECat=N|MWELemma=fish market|MWELen=2|Supersense=n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	SpaceAfter=No

');
INSERT INTO "block_changes" VALUES(14,0,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	N	Zoë	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.ARTIFACT	_	_	_	_	o-N-n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	_	DET	the	_	_	_	_	_	O-DET
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:1	N	fish market	n.LOCATION	_	_	_	_	B-N-n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	_	2:2	_	_	_	_	_	_	_	I_

','# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	at	PROPN	NNP	_	2	nsubj	_	_	_	N	at	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.ARTIFACT	_	_	_	_	o-N-n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	_	DET	the	_	_	_	_	_	O-DET
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:1	N	fish market	n.LOCATION	_	_	_	_	B-N-n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	_	2:2	_	_	_	_	_	_	_	I_

');
INSERT INTO "block_changes" VALUES(15,0,'{"id":1,"text":"Zoë Marsh runs the Port Ellen Ferry.","entities":[{"id":10,"label":"PER","start_offset":0,"end_offset":9},{"id":11,"label":"LOC","start_offset":19,"end_offset":29},{"id":12,"label":"ORG","start_offset":19,"end_offset":35}],"relations":[{"id":1,"from_id":10,"to_id":12,"type":"runs"}]}
','{"id":1,"text":"Zoë Marsh runs the Port Ellen Ferry.","entities":[{"id":10,"label":"LOC","start_offset":0,"end_offset":9},{"id":11,"label":"LOC","start_offset":19,"end_offset":29},{"id":12,"label":"ORG","start_offset":19,"end_offset":35}],"relations":[{"id":1,"from_id":10,"to_id":12,"type":"runs"}]}
');
INSERT INTO "block_changes" VALUES(16,0,'{"id": 1, "text": "Zoë Marsh runs the Port Ellen Ferry.", "label": [[0, 9, "PER"], [19, 29, "LOC"], [19, 35, "ORG"]], "Comments": []}
','{"id": 1, "text": "Zoë Marsh runs the Port Ellen Ferry.", "label": [[0, 9, "LOC"], [19, 29, "LOC"], [19, 35, "ORG"]], "Comments": []}
');
INSERT INTO "block_changes" VALUES(17,0,'{"id": "0", "tokens": ["Zoë", "Marsh", "runs", "the", "ferry", "."], "pos_tags": ["NNP", "NNP", "VBZ", "DT", "NN", "."], "ner_tags": ["B-PER", "I-PER", "O", "O", "O", "O"]}
','{"id": "0", "tokens": ["Zoë", "Marsh", "runs", "the", "ferry", "."], "pos_tags": [".", "NNP", "VBZ", "DT", "NN", "."], "ner_tags": ["B-PER", "I-PER", "O", "O", "O", "O"]}
');
INSERT INTO "block_changes" VALUES(18,0,'[
  {
    "id": 1,
    "annotations": [
      {
        "id": 11,
        "completed_by": 1,
        "result": [
          {
            "id": "r10",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 0,
              "end": 9,
              "text": "Zoë Marsh",
              "labels": [
                "PER"
              ]
            }
          },
          {
            "id": "r11",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 19,
              "end": 29,
              "text": "Port Ellen",
              "labels": [
                "LOC"
              ]
            }
          },
          {
            "id": "r12",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 19,
              "end": 35,
              "text": "Port Ellen Ferry",
              "labels": [
                "ORG"
              ]
            }
          },
          {
            "from_id": "r10",
            "to_id": "r12",
            "type": "relation",
            "direction": "right",
            "labels": [
              "runs"
            ]
          }
        ],
        "lead_time": 12.5
      }
    ],
    "predictions": [],
    "data": {
      "title": "Harbour",
      "text": "Zoë Marsh runs the Port Ellen Ferry."
    }
  },
  ','[
  {
    "id": 1,
    "annotations": [
      {
        "id": 11,
        "completed_by": 1,
        "result": [
          {
            "id": "r10",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 0,
              "end": 9,
              "text": "Zoë Marsh",
              "labels": [
                "LOC"
              ]
            }
          },
          {
            "id": "r11",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 19,
              "end": 29,
              "text": "Port Ellen",
              "labels": [
                "LOC"
              ]
            }
          },
          {
            "id": "r12",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 19,
              "end": 35,
              "text": "Port Ellen Ferry",
              "labels": [
                "ORG"
              ]
            }
          },
          {
            "from_id": "r10",
            "to_id": "r12",
            "type": "relation",
            "direction": "right",
            "labels": [
              "runs"
            ]
          }
        ],
        "lead_time": 12.5
      }
    ],
    "predictions": [],
    "data": {
      "title": "Harbour",
      "text": "Zoë Marsh runs the Port Ellen Ferry."
    }
  },
  ');
INSERT INTO "block_changes" VALUES(19,0,'[{"body":"Zoë Marsh runs the Port Ellen Ferry.","id":1,"ner":[{"start":0,"end":9,"text":"Zoë Marsh","labels":["PER"]},{"start":19,"end":29,"text":"Port Ellen","labels":["LOC"]},{"start":19,"end":35,"text":"Port Ellen Ferry","labels":["ORG"]}],"annotator":1},','[{"body":"Zoë Marsh runs the Port Ellen Ferry.","id":1,"ner":[{"start":0,"end":9,"text":"Zoë Marsh","labels":["LOC"]},{"start":19,"end":29,"text":"Port Ellen","labels":["LOC"]},{"start":19,"end":35,"text":"Port Ellen Ferry","labels":["ORG"]}],"annotator":1},');
INSERT INTO "block_changes" VALUES(20,0,'%% word	lemma	tag	morph	edge	parent	secedge
#FORMAT 4
#BOT ORIGIN
0	hafen.txt
#EOT ORIGIN
#BOS 1 0 0 0
Darüber	darüber	PROAV	--	MO	501
hat	haben	VAFIN	3.Sg	HD	502
die	der	ART	--	NK	500
Fähre	Fähre	NN	--	NK	500
gelacht	lachen	VVPP	--	HD	501
.	--	$.	--	--	0
#500	--	NP	--	SB	502	SB	501	%% shared
#501	--	VP	--	OC	502
#502	--	S	--	--	0
#EOS 1
','%% word	lemma	tag	morph	edge	parent	secedge
#FORMAT 4
#BOT ORIGIN
0	hafen.txt
#EOT ORIGIN
#BOS 1 0 0 0
Darüber	darüber	$.	--	MO	501
hat	haben	VAFIN	3.Sg	HD	502
die	der	ART	--	NK	500
Fähre	Fähre	NN	--	NK	500
gelacht	lachen	VVPP	--	HD	501
.	--	$.	--	--	0
#500	--	NP	--	SB	502	SB	501	%% shared
#501	--	VP	--	OC	502
#502	--	S	--	--	0
#EOS 1
');
INSERT INTO "block_changes" VALUES(21,0,'#BOS 1
Der         ART     --      NK      500
Hafen       NN      --      NK      500
schläft     VVFIN   --      HD      501
#500        NP      --      SB      501
#501        S       --      --      0
#EOS 1
','#BOS 1
Der         NN     --      NK      500
Hafen       NN      --      NK      500
schläft     VVFIN   --      HD      501
#500        NP      --      SB      501
#501        S       --      --      0
#EOS 1
');
INSERT INTO "block_changes" VALUES(22,0,'{"text":"Zo\u00eb Marsh runs the Port Ellen Ferry.","_input_hash":1,"_task_hash":-1,"tokens":[{"text":"Zo\u00eb","start":0,"end":3,"id":0},{"text":"Marsh","start":4,"end":9,"id":1},{"text":"runs","start":10,"end":14,"id":2},{"text":"the","start":15,"end":18,"id":3},{"text":"Port","start":19,"end":23,"id":4},{"text":"Ellen","start":24,"end":29,"id":5},{"text":"Ferry","start":30,"end":35,"id":6},{"text":".","start":35,"end":36,"id":7}],"spans":[{"start":0,"end":9,"token_start":0,"token_end":1,"label":"PER"},{"start":19,"end":29,"token_start":4,"token_end":5,"label":"LOC"},{"start":19,"end":35,"token_start":4,"token_end":6,"label":"ORG"}],"relations":[{"head":1,"child":6,"head_span":{"start":0,"end":9,"token_start":0,"token_end":1,"label":"PER"},"child_span":{"start":19,"end":35,"token_start":4,"token_end":6,"label":"ORG"},"label":"RUNS"}],"answer":"accept"}
','{"text":"Zo\u00eb Marsh runs the Port Ellen Ferry.","_input_hash":1,"_task_hash":-1,"tokens":[{"text":"Zo\u00eb","start":0,"end":3,"id":0},{"text":"Marsh","start":4,"end":9,"id":1},{"text":"runs","start":10,"end":14,"id":2},{"text":"the","start":15,"end":18,"id":3},{"text":"Port","start":19,"end":23,"id":4},{"text":"Ellen","start":24,"end":29,"id":5},{"text":"Ferry","start":30,"end":35,"id":6},{"text":".","start":35,"end":36,"id":7}],"spans":[{"start":0,"end":9,"token_start":0,"token_end":1,"label":"LOC"},{"start":19,"end":29,"token_start":4,"token_end":5,"label":"LOC"},{"start":19,"end":35,"token_start":4,"token_end":6,"label":"ORG"}],"relations":[{"head":1,"child":6,"head_span":{"start":0,"end":9,"token_start":0,"token_end":1,"label":"LOC"},"child_span":{"start":19,"end":35,"token_start":4,"token_end":6,"label":"ORG"},"label":"RUNS"}],"answer":"accept"}
');
INSERT INTO "block_changes" VALUES(23,0,'Sentence #,Word,POS,Tag
Sentence: 1,Zoë,NNP,B-per
,",",",",O
,"""",``,O
,Port,NNP,B-geo
,Ellen,NNP,I-geo
','Sentence #,Word,POS,Tag
Sentence: 1,Zoë,",",B-per
,",",",",O
,"""",``,O
,Port,NNP,B-geo
,Ellen,NNP,I-geo
');
INSERT INTO "block_changes" VALUES(24,0,'Harbour notes;;
;;
sentence_id;token;label
1;Zoë;B-PER
1;";";O
1;rows;O
','Harbour notes;;
;;
sentence_id;token;label
1;Zoë;B-LOC
1;";";O
1;rows;O
');
INSERT INTO "block_changes" VALUES(25,0,'1	Zoë	zoë	PROPN	O	0		n.person	d-1
2	tied	tie	VERB	B	0		v.contact	d-1
3	it	it	PRON	o	0			d-1
4	up	up	PART	I	2			d-1

','1	Zoë	zoë	PROPN	O	0		n.food	d-1
2	tied	tie	VERB	B	0		v.contact	d-1
3	it	it	PRON	o	0			d-1
4	up	up	PART	I	2			d-1

');
INSERT INTO "block_changes" VALUES(26,0,'1	Zoë	zoë	NNP	O-PERSON	0		PERSON	h.1
2	tied	tie	VBD	B-contact	0		contact	h.1
3	her	her	PRP$	o	0			h.1
4	rowing	rowing	NN	b-ARTIFACT	0		ARTIFACT	h.1
5	boat	boat	NN	ī	4	_		h.1
6	up	up	RP	Ī	2	_		h.1

','1	Zoë	zoë	NNP	O-PERSON	0		PERSON	h.1
2	tied	tie	VBD	B-contact	0		contact	h.1
3	her	her	PRP$	o	0			h.1
4	rowing	rowing	NN	b-ARTIFACT	0		ARTIFACT	h.1
5	boat	boat	NN	ī	4	_		h.1
6	up	up	RP	Ĩ	2	~		h.1

');
INSERT INTO "block_changes" VALUES(27,1,'<s id="s1">
        <graph root="s1_VROOT" discontinuous="true">
          <terminals>
            <t id="s1_1" word="Darüber" lemma="darüber" pos="PROAV" />
            <t id="s1_2" word="hat" lemma="haben" pos="VAFIN" />
            <t id="s1_3" word="die" lemma="der" pos="ART" />
            <t id="s1_4" word="Fähre" lemma="Fähre" pos="NN" />
            <t id="s1_5" word="gelacht" lemma="lachen" pos="VVPP" />
            <t id="s1_6" word="&quot;" lemma="--" pos="$(" />
          </terminals>
          <nonterminals>
            <nt id="s1_500" cat="NP">
              <edge label="NK" idref="s1_3" />
              <edge label="NK" idref="s1_4" />
              <secedge label="SB" idref="s1_501" />
            </nt>
            <nt id="s1_501" cat="VP">
              <edge label="MO" idref="s1_1" />
              <edge label="HD" idref="s1_5" />
            </nt>
            <nt id="s1_502" cat="S">
              <edge label="OC" idref="s1_501" />
              <edge label="HD" idref="s1_2" />
              <edge label="SB" idref="s1_500" />
            </nt>
            <nt id="s1_VROOT" cat="VROOT">
              <edge label="--" idref="s1_502" />
              <edge label="--" idref="s1_6" />
            </nt>
          </nonterminals>
        </graph>
      </s>
    </subcorpus>
    <!-- <s id="s0"> was dropped -->
    ','<s id="s1">
        <graph root="s1_VROOT" discontinuous="true">
          <terminals>
            <t id="s1_1" word="Darüber" lemma="darüber" pos="$(" />
            <t id="s1_2" word="hat" lemma="haben" pos="VAFIN" />
            <t id="s1_3" word="die" lemma="der" pos="ART" />
            <t id="s1_4" word="Fähre" lemma="Fähre" pos="NN" />
            <t id="s1_5" word="gelacht" lemma="lachen" pos="VVPP" />
            <t id="s1_6" word="&quot;" lemma="--" pos="$(" />
          </terminals>
          <nonterminals>
            <nt id="s1_500" cat="NP">
              <edge label="NK" idref="s1_3" />
              <edge label="NK" idref="s1_4" />
              <secedge label="SB" idref="s1_501" />
            </nt>
            <nt id="s1_501" cat="VP">
              <edge label="MO" idref="s1_1" />
              <edge label="HD" idref="s1_5" />
            </nt>
            <nt id="s1_502" cat="S">
              <edge label="OC" idref="s1_501" />
              <edge label="HD" idref="s1_2" />
              <edge label="SB" idref="s1_500" />
            </nt>
            <nt id="s1_VROOT" cat="VROOT">
              <edge label="--" idref="s1_502" />
              <edge label="--" idref="s1_6" />
            </nt>
          </nonterminals>
        </graph>
      </s>
    </subcorpus>
    <!-- <s id="s0"> was dropped -->
    ');
INSERT INTO "block_changes" VALUES(28,0,'#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=webanno.custom.Mention|entity|status
#T_RL=webanno.custom.Tie|value|BT_webanno.custom.Mention


#Text=Zoë Marsh runs the Port Ellen Ferry
1-1	0-3	Zoë	NNP	PER[1]	new[1]	_	_	
1-2	4-9	Marsh	NNP	PER[1]	new[1]	_	_	
1-3	10-14	runs	VBZ	_	_	_	_	
1-4	15-18	the	DT	_	_	_	_	
1-5	19-23	Port	NNP	ORG[2]|LOC[3]	new[2]|*[3]	runs	1-1[1_2]	
1-6	24-28	Ellen	NNP	ORG[2]|LOC[3]	new[2]|*[3]	_	_	
1-7	29-34	Ferry	NN	ORG[2]	new[2]	_	_	

#Sentence.id=second
#Text=Zoë left Port Ellen 🙂Islay-bound
2-1	35-38	Zoë	NNP	PER	given	same\_as	1-1[1_0]	
2-2	39-43	left	VBD	_	_	_	_	
2-3	44-48	Port	NN	ORG[4]	given[4]	_	_	
2-4	49-54	Ellen	NNP	ORG[4]	given[4]	_	_	
2-5	55-68	🙂Islay-bound	JJ	_	_	_	_	
2-5.1	57-62	Islay	_	LOC	new	heads\_for	2-1	
','#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=webanno.custom.Mention|entity|status
#T_RL=webanno.custom.Tie|value|BT_webanno.custom.Mention


#Text=Zoë Marsh runs the Port Ellen Ferry
1-1	0-3	Zoë	DT	PER[1]	new[1]	_	_	
1-2	4-9	Marsh	NNP	PER[1]	new[1]	_	_	
1-3	10-14	runs	VBZ	_	_	_	_	
1-4	15-18	the	DT	_	_	_	_	
1-5	19-23	Port	NNP	ORG[2]|LOC[3]	new[2]|*[3]	runs	1-1[1_2]	
1-6	24-28	Ellen	NNP	ORG[2]|LOC[3]	new[2]|*[3]	_	_	
1-7	29-34	Ferry	NN	ORG[2]	new[2]	_	_	

#Sentence.id=second
#Text=Zoë left Port Ellen 🙂Islay-bound
2-1	35-38	Zoë	NNP	PER	given	same\_as	1-1[1_0]	
2-2	39-43	left	VBD	_	_	_	_	
2-3	44-48	Port	NN	ORG[4]	given[4]	_	_	
2-4	49-54	Ellen	NNP	ORG[4]	given[4]	_	_	
2-5	55-68	🙂Islay-bound	JJ	_	_	_	_	
2-5.1	57-62	Islay	_	LOC	new	heads\_for	2-1	
');
INSERT INTO "block_changes" VALUES(30,1,'to	O
Lima	B-PER

','to	O
Lima	B-LOC

');
INSERT INTO "block_changes" VALUES(33,2,'to	O
Lima	B-PER

','to	O
Lima	B-LOC

');
INSERT INTO "block_changes" VALUES(36,0,'Lima	B-LOC

','Lima	O

');
CREATE TABLE blocks (
	edition_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	file INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT pk_blocks PRIMARY KEY (edition_id, position), 
	CONSTRAINT fk_blocks_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "blocks" VALUES(1,0,0,0,1,'*x* A small treebank (with a header) *x*

( (S
    (NP-SBJ-1 (-LRB- The) (NN ferry) )
    (VP (VBD tried)
      (S
        (NP-SBJ (-NONE- *-1) )
        (VP (TO to)
          (VP (VB cast)
            (PRT (RP off) )))))
    (. .) ))
');
INSERT INTO "blocks" VALUES(1,1,1,0,0,'( (S
    (NP-SBJ (NNP Zoë) )
    (VP (VBD cast)
      (PP-DIR (IN off)
        (NP (DT the) (NN ferry) )))
    (. .) ))
');
INSERT INTO "blocks" VALUES(1,2,2,0,0,'( (FRAG (NP (NP (DT The) (NN café) )) (-LRB- -LRB-) (ADJP (JJ shut) ) (-RRB- -RRB-) ))
');
INSERT INTO "blocks" VALUES(1,3,3,0,0,'( (S (NP-SBJ (DT The) (NN café) ) (VP (VBD shut) ) (. .) ))
');
INSERT INTO "blocks" VALUES(2,0,0,0,0,'( (CODE <P_1>))
');
INSERT INTO "blocks" VALUES(2,1,1,0,1,'
( (IP-MAT (NP-SBJ (. Ása-ása))
	  (VBDI sá-sjá)
	  (NP-OB1 (N-A skip$-skip) (D-A $ið-hinn))
	  (. .-.)) (ID SAGA,.1))
');
INSERT INTO "blocks" VALUES(2,2,2,0,0,'
( (IP-MAT (CONJ og-og)
	  (NP-SBJ *con*)
	  (VBDI sá-sá)
	  (NP-OB1 (N-D korni-korn))
	  (PP (P í-í)
	      (NP (NPR-D Vestur-Ey-vestur-ey)))
	  (. .-.)) (ID SAGA,.2))
');
INSERT INTO "blocks" VALUES(3,0,0,0,1,'T1	Company 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T3	Place 22 32	Port Ellen
T4	Place 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
');
INSERT INTO "blocks" VALUES(3,1,1,1,0,'Zoë Marsh founded the Port Ellen Ferry in Port Ellen.
The north and south piers face Port Ellen. Marsh''s café shut.
');
INSERT INTO "blocks" VALUES(4,0,0,0,1,'-DOCSTART- -X- -X- O

Zoë NNS I-NP I-PER
sailed VBD I-VP O
Port NNP I-NP I-LOC
Ellen NNP I-NP I-LOC
Oban NNP B-NP B-LOC

');
INSERT INTO "blocks" VALUES(4,1,1,0,0,'-DOCSTART- -X- -X- O

Gulls NNS I-NP O
left VBD I-VP O
Mull NNP I-NP I-LOC
');
INSERT INTO "blocks" VALUES(5,0,0,0,1,'Zoë	IN	B-PER
sailed	VBD	O
to	IN	O
Port	NNP	B-LOC
Ellen	NNP	I-LOC

');
INSERT INTO "blocks" VALUES(5,1,1,0,0,'#harbour	NN	O
Oban	NNP	B-LOC
Mull	NNP	B-LOC
ferry	NN	O

');
INSERT INTO "blocks" VALUES(6,0,0,0,1,'# sent_id = n1
1	Oban	B-PER	S-LOC
2	Rowing	I-PER	O
3	Café	E-PER	O
4	is	O	O
5	shut	O	O

');
INSERT INTO "blocks" VALUES(6,1,1,0,0,'# sent_id = n2
1	Ask	O	O
2	Zoë	S-PER	O
3	now	O	O
');
INSERT INTO "blocks" VALUES(7,0,0,0,1,'#begin document (log/01); part 000
log/01  0  0    Zoë  JJ  (TOP(S(NP*)      -   -  -  -  (PERSON)  (ARG0*)  (1)
log/01  0  1   left  VBD         (VP*  leave  01  -  -         *     (V*)    -
log/01  0  2   Port  NNP         (NP*      -   -  -  -     (GPE*   (ARG1*    -
log/01  0  3  Ellen  NNP        *))))      -   -  -  -        *)       *)    -

');
INSERT INTO "blocks" VALUES(7,1,1,0,0,'log/01  0  0   Next   JJ     (TOP(NP*      -   -  -  -         *  -
log/01  0  1   Oban  NNP          *))      -   -  -  -     (GPE)  -

#end document
');
INSERT INTO "blocks" VALUES(8,0,0,0,1,'# sentence-text: Zoë korjaa ja myy verkkoja
1	Zoë	ja	PROPN	N	_	2	nsubj	2:PBArg_0|4:PBArg_0|4:nsubj	_
2	korjaa	korjata	VERB	V	_	0	root	_	PBSENSE=korjata.1
3	ja	ja	CONJ	C	_	2	cc	_	_
4	myy	myydä	VERB	V	_	2	conj	_	PBSENSE=myydä.1
5	verkkoja	verkko	NOUN	N	_	4	dobj	4:PBArg_1	_

');
INSERT INTO "blocks" VALUES(9,0,0,0,1,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	.	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Tense=Past	4	aux	4:aux	_
3	n''t	not	PART	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	4:punct	_

');
INSERT INTO "blocks" VALUES(9,1,1,0,0,'# sent_id = h2
# text = Gulls wait and crabs too
1	Gulls	gull	NOUN	NNS	Number=Plur	2	nsubj	2:nsubj	Gloss=Möwen
2	wait	wait	VERB	VBP	Mood=Ind|Tense=Pres	0	root	0:root	_
3	and	and	CCONJ	CC	_	4	cc	5.1:cc	_
4	crabs	crab	NOUN	NNS	Number=Plur	2	conj	2:conj:and|5.1:nsubj	_
5	too	too	ADV	RB	_	4	orphan	5.1:advmod	_
5.1	wait	wait	VERB	VBP	_	_	_	2:conj:and	CopyOf=2

');
INSERT INTO "blocks" VALUES(10,0,0,0,1,'# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE
# source_sent_id = . . c1
1	Zoë	a	PROPN	_	_	2	nsubj	_	_	*
2	took	take	VERB	_	_	0	root	_	_	1:LVC.full;2:LVC.full
3	a	a	DET	_	_	4	det	_	_	*
4	walk	walk	NOUN	_	_	2	obj	_	_	1
5	and	and	CCONJ	_	_	6	cc	_	_	*
6	bath	bath	NOUN	_	_	4	conj	_	_	2

');
INSERT INTO "blocks" VALUES(10,1,1,0,0,'# source_sent_id = . . c2
1	We	we	PRON	_	_	2	nsubj	_	_	*
2	set	set	VERB	_	_	0	root	_	_	1:VPC.full
3	off	off	ADP	_	_	2	compound:prt	_	_	1

');
INSERT INTO "blocks" VALUES(11,0,0,0,1,'# global.columns = FORM UPOS CONLL:NER LEMMA
Zoë	ADP	B-PER	Zoë
rows	VERB	O	row
to	ADP	O	to
Port	PROPN	B-LOC	Port
Ellen	PROPN	I-LOC	Ellen

');
INSERT INTO "blocks" VALUES(11,1,1,0,0,'#	SYM	O	#
1	NUM	O	1
');
INSERT INTO "blocks" VALUES(12,0,0,0,1,'# sent_id = p1
1	Zoë	ahoy	PROPN	NNP	_	2	nsubj	_	_	_	ARG0	ARG0
2	hopes	hope	VERB	VBZ	_	0	root	_	_	hope.01	V	_
3	to	to	PART	TO	_	4	mark	_	_	_	_	_
4	mend	mend	VERB	VB	_	2	xcomp	_	_	mend.01	ARG1	V
5	nets	net	NOUN	NNS	_	4	obj	_	_	_	_	ARG1

');
INSERT INTO "blocks" VALUES(12,1,1,0,0,'# sent_id = p2
1	Ahoy	ahoy	INTJ	UH	_	0	root	_	_	_	

');
INSERT INTO "blocks" VALUES(13,0,0,0,1,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	at	PROPN	NNP	_	2	nsubj	_	Supersense=n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	MWECat=V.VPC.full|MWELemma=tie <2> up|MWELen=4|MWEString=tied <2> up|Supersense=v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	Supersense[coding]=p.Gestalt|Supersense[scene]=p.Possessor
4	boat	boat	NOUN	NN	_	2	obj	_	Supersense=n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_
6	at	at	ADP	IN	_	9	case	_	Supersense=p.Locus
7	the	the	DET	DT	_	9	det	_	_
8	fish	fish	NOUN	NN	_	9	compound	_	MWECat=N|MWELemma=fish market|MWELen=2|Supersense=n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	SpaceAfter=No

');
INSERT INTO "blocks" VALUES(13,1,1,0,0,'# sent_id = s2
# mwe = We warmly~thank you
1	We	we	PRON	PRP	_	3	nsubj	_	_
2	warmly	warmly	ADV	RB	_	3	advmod	_	MWELemma[weak]=warmly thank|MWELen[weak]=2
3	thank	thank	VERB	VBP	_	0	root	_	Supersense=v.communication
4	you	you	PRON	PRP	_	3	obj	_	_

');
INSERT INTO "blocks" VALUES(14,0,0,0,1,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	at	PROPN	NNP	_	2	nsubj	_	_	_	N	at	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.ARTIFACT	_	_	_	_	o-N-n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	_	DET	the	_	_	_	_	_	O-DET
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:1	N	fish market	n.LOCATION	_	_	_	_	B-N-n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	_	2:2	_	_	_	_	_	_	_	I_

');
INSERT INTO "blocks" VALUES(14,1,1,0,0,'# sent_id = s2
# mwe = We warmly~thank the market
1	We	we	PRON	PRP	_	3	nsubj	_	_	_	PRON	we	_	_	_	_	_	O-PRON
2	warmly	warmly	ADV	RB	_	3	advmod	_	_	_	ADV	warmly	_	_	1:1	_	warmly thank	B-ADV
3	thank	thank	VERB	VBP	_	0	root	_	_	_	V	thank	v.communication	_	1:2	_	_	I~-V-v.communication
4	the	the	DET	DT	_	5	det	_	_	_	DET	the	_	_	_	_	_	O-DET
5	market	market	NOUN	NN	_	3	obj	_	_	_	N	market	n.GROUP	_	_	_	_	O-N-n.GROUP

');
INSERT INTO "blocks" VALUES(15,0,0,0,1,'{"id":1,"text":"Zoë Marsh runs the Port Ellen Ferry.","entities":[{"id":10,"label":"LOC","start_offset":0,"end_offset":9},{"id":11,"label":"LOC","start_offset":19,"end_offset":29},{"id":12,"label":"ORG","start_offset":19,"end_offset":35}],"relations":[{"id":1,"from_id":10,"to_id":12,"type":"runs"}]}
');
INSERT INTO "blocks" VALUES(15,1,1,0,0,'{"id":2,"text":"A café opened in Port Ellen. Zoë Marsh came.","entities":[{"id":20,"label":"ORG","start_offset":17,"end_offset":27}],"relations":[]}
');
INSERT INTO "blocks" VALUES(15,2,2,0,0,'{"id":3,"text":"Nothing sails today.","entities":[],"relations":[]}
');
INSERT INTO "blocks" VALUES(15,3,3,0,0,'{"id":4,"text":"Zoë left Port Ellen on Monday.","entities":[{"id":40,"label":"PER","start_offset":0,"end_offset":3},{"id":41,"label":"LOC","start_offset":9,"end_offset":19}],"relations":[{"id":4,"from_id":40,"to_id":41,"type":"left"}]}
');
INSERT INTO "blocks" VALUES(16,0,0,0,1,'{"id": 1, "text": "Zoë Marsh runs the Port Ellen Ferry.", "label": [[0, 9, "LOC"], [19, 29, "LOC"], [19, 35, "ORG"]], "Comments": []}
');
INSERT INTO "blocks" VALUES(16,1,1,0,0,'{"id": 2, "text": "A café opened in Port Ellen. Zoë Marsh came.", "label": [[17, 27, "ORG"]], "Comments": []}
');
INSERT INTO "blocks" VALUES(16,2,2,0,0,'{"id": 3, "text": "Nothing sails today.", "label": [], "Comments": []}
');
INSERT INTO "blocks" VALUES(16,3,3,0,0,'{"id": 4, "text": "Zoë left Port Ellen on Monday.", "label": [[0, 3, "PER"], [9, 19, "LOC"]], "Comments": []}
');
INSERT INTO "blocks" VALUES(17,0,0,0,1,'{"id": "0", "tokens": ["Zoë", "Marsh", "runs", "the", "ferry", "."], "pos_tags": [".", "NNP", "VBZ", "DT", "NN", "."], "ner_tags": ["B-PER", "I-PER", "O", "O", "O", "O"]}
');
INSERT INTO "blocks" VALUES(17,1,1,0,0,'{"id": "1", "tokens": ["A", "café", "opened", "in", "Port", "Ellen"], "pos_tags": ["DT", "NN", "VBD", "IN", "NNP", "NNP"], "ner_tags": ["O", "O", "O", "O", "B-ORG", "I-ORG"]}
');
INSERT INTO "blocks" VALUES(17,2,2,0,0,'{"id": "2", "tokens": ["Zoë", "Marsh", "left", "Port", "Ellen"], "pos_tags": ["NNP", "NN", "VBD", "NNP", "NNP"], "ner_tags": ["O", "O", "O", "B-LOC", "I-LOC"]}
');
INSERT INTO "blocks" VALUES(18,0,0,0,1,'[
  {
    "id": 1,
    "annotations": [
      {
        "id": 11,
        "completed_by": 1,
        "result": [
          {
            "id": "r10",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 0,
              "end": 9,
              "text": "Zoë Marsh",
              "labels": [
                "LOC"
              ]
            }
          },
          {
            "id": "r11",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 19,
              "end": 29,
              "text": "Port Ellen",
              "labels": [
                "LOC"
              ]
            }
          },
          {
            "id": "r12",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 19,
              "end": 35,
              "text": "Port Ellen Ferry",
              "labels": [
                "ORG"
              ]
            }
          },
          {
            "from_id": "r10",
            "to_id": "r12",
            "type": "relation",
            "direction": "right",
            "labels": [
              "runs"
            ]
          }
        ],
        "lead_time": 12.5
      }
    ],
    "predictions": [],
    "data": {
      "title": "Harbour",
      "text": "Zoë Marsh runs the Port Ellen Ferry."
    }
  },
  ');
INSERT INTO "blocks" VALUES(18,1,1,0,0,'{
    "id": 2,
    "annotations": [
      {
        "id": 21,
        "completed_by": 1,
        "result": [
          {
            "id": "r20",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 17,
              "end": 27,
              "text": "Port Ellen",
              "labels": [
                "ORG"
              ]
            }
          }
        ],
        "lead_time": 12.5
      },
      {
        "id": 22,
        "completed_by": 2,
        "result": [
          {
            "id": "r20",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 29,
              "end": 38,
              "text": "Zoë Marsh",
              "labels": [
                "PER"
              ]
            }
          }
        ],
        "lead_time": 12.5
      }
    ],
    "predictions": [],
    "data": {
      "title": "Harbour",
      "text": "A café opened in Port Ellen. Zoë Marsh came."
    }
  },
  ');
INSERT INTO "blocks" VALUES(18,2,2,0,0,'{
    "id": 3,
    "annotations": [
      {
        "id": 31,
        "completed_by": 1,
        "result": [],
        "lead_time": 12.5
      }
    ],
    "predictions": [],
    "data": {
      "title": "Harbour",
      "text": "Nothing sails today."
    }
  },
  ');
INSERT INTO "blocks" VALUES(18,3,3,0,0,'{
    "id": 4,
    "annotations": [
      {
        "id": 41,
        "completed_by": 1,
        "result": [
          {
            "id": "r40",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 0,
              "end": 3,
              "text": "Zoë",
              "labels": [
                "PER"
              ]
            }
          },
          {
            "id": "r41",
            "from_name": "ner",
            "to_name": "text",
            "type": "labels",
            "value": {
              "start": 9,
              "end": 19,
              "text": "Port Ellen",
              "labels": [
                "LOC"
              ]
            }
          },
          {
            "from_id": "r40",
            "to_id": "r41",
            "type": "relation",
            "direction": "right",
            "labels": [
              "left"
            ]
          }
        ],
        "lead_time": 12.5
      }
    ],
    "predictions": [],
    "data": {
      "title": "Harbour",
      "text": "Zoë left Port Ellen on Monday."
    }
  }
]
');
INSERT INTO "blocks" VALUES(19,0,0,0,1,'[{"body":"Zoë Marsh runs the Port Ellen Ferry.","id":1,"ner":[{"start":0,"end":9,"text":"Zoë Marsh","labels":["LOC"]},{"start":19,"end":29,"text":"Port Ellen","labels":["LOC"]},{"start":19,"end":35,"text":"Port Ellen Ferry","labels":["ORG"]}],"annotator":1},');
INSERT INTO "blocks" VALUES(19,1,1,0,0,'{"body":"A café opened in Port Ellen. Zoë Marsh came.","id":2,"ner":[{"start":17,"end":27,"text":"Port Ellen","labels":["ORG"]}],"annotator":1},');
INSERT INTO "blocks" VALUES(19,2,2,0,0,'{"body":"Nothing sails today.","id":3,"annotator":1},');
INSERT INTO "blocks" VALUES(19,3,3,0,0,'{"body":"Zoë left Port Ellen on Monday.","id":4,"ner":[{"start":0,"end":3,"text":"Zoë","labels":["PER"]},{"start":9,"end":19,"text":"Port Ellen","labels":["LOC"]}],"annotator":1}]');
INSERT INTO "blocks" VALUES(20,0,0,0,1,'%% word	lemma	tag	morph	edge	parent	secedge
#FORMAT 4
#BOT ORIGIN
0	hafen.txt
#EOT ORIGIN
#BOS 1 0 0 0
Darüber	darüber	$.	--	MO	501
hat	haben	VAFIN	3.Sg	HD	502
die	der	ART	--	NK	500
Fähre	Fähre	NN	--	NK	500
gelacht	lachen	VVPP	--	HD	501
.	--	$.	--	--	0
#500	--	NP	--	SB	502	SB	501	%% shared
#501	--	VP	--	OC	502
#502	--	S	--	--	0
#EOS 1
');
INSERT INTO "blocks" VALUES(20,1,1,0,0,'#BOS 2 0 0 0
Die	der	PDS	--	NK	500
Fähre	Fähre	NN	--	NK	500
wartet	warten	VVFIN	3.Sg	HD	501
im	in	APPRART	--	MO	501
Hafen	Hafen	NN	--	MO	501
#500	--	PP	--	SB	501
#501	--	S	--	--	0
#EOS 2
');
INSERT INTO "blocks" VALUES(21,0,0,0,1,'#BOS 1
Der         NN     --      NK      500
Hafen       NN      --      NK      500
schläft     VVFIN   --      HD      501
#500        NP      --      SB      501
#501        S       --      --      0
#EOS 1
');
INSERT INTO "blocks" VALUES(22,0,0,0,1,'{"text":"Zo\u00eb Marsh runs the Port Ellen Ferry.","_input_hash":1,"_task_hash":-1,"tokens":[{"text":"Zo\u00eb","start":0,"end":3,"id":0},{"text":"Marsh","start":4,"end":9,"id":1},{"text":"runs","start":10,"end":14,"id":2},{"text":"the","start":15,"end":18,"id":3},{"text":"Port","start":19,"end":23,"id":4},{"text":"Ellen","start":24,"end":29,"id":5},{"text":"Ferry","start":30,"end":35,"id":6},{"text":".","start":35,"end":36,"id":7}],"spans":[{"start":0,"end":9,"token_start":0,"token_end":1,"label":"LOC"},{"start":19,"end":29,"token_start":4,"token_end":5,"label":"LOC"},{"start":19,"end":35,"token_start":4,"token_end":6,"label":"ORG"}],"relations":[{"head":1,"child":6,"head_span":{"start":0,"end":9,"token_start":0,"token_end":1,"label":"LOC"},"child_span":{"start":19,"end":35,"token_start":4,"token_end":6,"label":"ORG"},"label":"RUNS"}],"answer":"accept"}
');
INSERT INTO "blocks" VALUES(22,1,1,0,0,'{"text":"A caf\u00e9 opened in Port Ellen. Zo\u00eb Marsh came.","_input_hash":2,"_task_hash":-2,"tokens":[{"text":"A","start":0,"end":1,"id":0},{"text":"caf\u00e9","start":2,"end":6,"id":1},{"text":"opened","start":7,"end":13,"id":2},{"text":"in","start":14,"end":16,"id":3},{"text":"Port","start":17,"end":21,"id":4},{"text":"Ellen","start":22,"end":27,"id":5},{"text":".","start":27,"end":28,"id":6},{"text":"Zo\u00eb","start":29,"end":32,"id":7},{"text":"Marsh","start":33,"end":38,"id":8},{"text":"came","start":39,"end":43,"id":9},{"text":".","start":43,"end":44,"id":10}],"spans":[{"start":17,"end":27,"token_start":4,"token_end":5,"label":"ORG"}],"answer":"accept"}
');
INSERT INTO "blocks" VALUES(22,2,2,0,0,'{"text":"Nothing sails today.","_input_hash":3,"_task_hash":-3,"tokens":[{"text":"Nothing","start":0,"end":7,"id":0},{"text":"sails","start":8,"end":13,"id":1},{"text":"today","start":14,"end":19,"id":2},{"text":".","start":19,"end":20,"id":3}],"spans":[],"answer":"accept"}
');
INSERT INTO "blocks" VALUES(22,3,3,0,0,'{"text":"Zo\u00eb left Port Ellen on Monday.","_input_hash":4,"_task_hash":-4,"tokens":[{"text":"Zo\u00eb","start":0,"end":3,"id":0},{"text":"left","start":4,"end":8,"id":1},{"text":"Port","start":9,"end":13,"id":2},{"text":"Ellen","start":14,"end":19,"id":3},{"text":"on","start":20,"end":22,"id":4},{"text":"Monday","start":23,"end":29,"id":5},{"text":".","start":29,"end":30,"id":6}],"spans":[{"start":0,"end":3,"token_start":0,"token_end":0,"label":"PER"},{"start":9,"end":19,"token_start":2,"token_end":3,"label":"LOC"}],"relations":[{"head":0,"child":3,"head_span":{"start":0,"end":3,"token_start":0,"token_end":0,"label":"PER"},"child_span":{"start":9,"end":19,"token_start":2,"token_end":3,"label":"LOC"},"label":"LEFT"}],"answer":"accept"}
');
INSERT INTO "blocks" VALUES(23,0,0,0,1,'Sentence #,Word,POS,Tag
Sentence: 1,Zoë,",",B-per
,",",",",O
,"""",``,O
,Port,NNP,B-geo
,Ellen,NNP,I-geo
');
INSERT INTO "blocks" VALUES(23,1,1,0,0,'Sentence: 2,NA,NNP,O
,Oban,NNP,B-geo
');
INSERT INTO "blocks" VALUES(24,0,0,0,1,'Harbour notes;;
;;
sentence_id;token;label
1;Zoë;B-LOC
1;";";O
1;rows;O
');
INSERT INTO "blocks" VALUES(24,1,1,0,0,'2;Port;B-LOC
2;Ellen;I-LOC
');
INSERT INTO "blocks" VALUES(25,0,0,0,1,'1	Zoë	zoë	PROPN	O	0		n.food	d-1
2	tied	tie	VERB	B	0		v.contact	d-1
3	it	it	PRON	o	0			d-1
4	up	up	PART	I	2			d-1

');
INSERT INTO "blocks" VALUES(25,1,1,0,0,'1	sea	sea	NOUN	O	0		n.location	d-2
2	bass	bass	NOUN	O	0		n.food	d-2

');
INSERT INTO "blocks" VALUES(26,0,0,0,1,'1	Zoë	zoë	NNP	O-PERSON	0		PERSON	h.1
2	tied	tie	VBD	B-contact	0		contact	h.1
3	her	her	PRP$	o	0			h.1
4	rowing	rowing	NN	b-ARTIFACT	0		ARTIFACT	h.1
5	boat	boat	NN	ī	4	_		h.1
6	up	up	RP	Ĩ	2	~		h.1

');
INSERT INTO "blocks" VALUES(26,1,1,0,0,'1	We	we	PRP	O	0			h.2
2	have	have	VBP	O-`a	0		`a	h.2
3	fresh	fresh	JJ	B	0			h.2
4	sea	sea	NN	Ĩ-FOOD	3	~	FOOD	h.2
5	bass	bass	NN	Ī	4	_		h.2
6	today	today	NN	O-TIME	0		TIME	h.2

');
INSERT INTO "blocks" VALUES(27,0,0,0,0,'<?xml version="1.0" encoding="UTF-8"?>
<corpus id="hafen">
  <head>
    <meta><name>Hafen &amp; Fähre</name></meta>
  </head>
  <body>
    <subcorpus name="eins">
      ');
INSERT INTO "blocks" VALUES(27,1,1,0,1,'<s id="s1">
        <graph root="s1_VROOT" discontinuous="true">
          <terminals>
            <t id="s1_1" word="Darüber" lemma="darüber" pos="$(" />
            <t id="s1_2" word="hat" lemma="haben" pos="VAFIN" />
            <t id="s1_3" word="die" lemma="der" pos="ART" />
            <t id="s1_4" word="Fähre" lemma="Fähre" pos="NN" />
            <t id="s1_5" word="gelacht" lemma="lachen" pos="VVPP" />
            <t id="s1_6" word="&quot;" lemma="--" pos="$(" />
          </terminals>
          <nonterminals>
            <nt id="s1_500" cat="NP">
              <edge label="NK" idref="s1_3" />
              <edge label="NK" idref="s1_4" />
              <secedge label="SB" idref="s1_501" />
            </nt>
            <nt id="s1_501" cat="VP">
              <edge label="MO" idref="s1_1" />
              <edge label="HD" idref="s1_5" />
            </nt>
            <nt id="s1_502" cat="S">
              <edge label="OC" idref="s1_501" />
              <edge label="HD" idref="s1_2" />
              <edge label="SB" idref="s1_500" />
            </nt>
            <nt id="s1_VROOT" cat="VROOT">
              <edge label="--" idref="s1_502" />
              <edge label="--" idref="s1_6" />
            </nt>
          </nonterminals>
        </graph>
      </s>
    </subcorpus>
    <!-- <s id="s0"> was dropped -->
    ');
INSERT INTO "blocks" VALUES(27,2,2,0,0,'<s id="s2">
      <graph root="s2_500">
        <terminals>
          <t id=''s2_1'' word=''Die'' lemma=''der'' pos=''PDS''/>
          <t id=''s2_2'' word=''Fähre'' lemma=''Fähre'' pos=''NN''/>
        </terminals>
        <nonterminals>
          <nt id=''s2_500'' cat=''PP''><edge label=''NK'' idref=''s2_1''/><edge label=''NK'' idref=''s2_2''/></nt>
        </nonterminals>
      </graph>
    </s>
    ');
INSERT INTO "blocks" VALUES(27,3,3,0,0,'<s id="s3">
      <graph root="s3_1">
        <terminals>
          <t id="s3_1" word="Ahoi" lemma="ahoi" pos="ITJ" />
        </terminals>
        <nonterminals />
      </graph>
    </s>
  </body>
</corpus>
');
INSERT INTO "blocks" VALUES(28,0,0,0,1,'#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=webanno.custom.Mention|entity|status
#T_RL=webanno.custom.Tie|value|BT_webanno.custom.Mention


#Text=Zoë Marsh runs the Port Ellen Ferry
1-1	0-3	Zoë	DT	PER[1]	new[1]	_	_	
1-2	4-9	Marsh	NNP	PER[1]	new[1]	_	_	
1-3	10-14	runs	VBZ	_	_	_	_	
1-4	15-18	the	DT	_	_	_	_	
1-5	19-23	Port	NNP	ORG[2]|LOC[3]	new[2]|*[3]	runs	1-1[1_2]	
1-6	24-28	Ellen	NNP	ORG[2]|LOC[3]	new[2]|*[3]	_	_	
1-7	29-34	Ferry	NN	ORG[2]	new[2]	_	_	

#Sentence.id=second
#Text=Zoë left Port Ellen 🙂Islay-bound
2-1	35-38	Zoë	NNP	PER	given	same\_as	1-1[1_0]	
2-2	39-43	left	VBD	_	_	_	_	
2-3	44-48	Port	NN	ORG[4]	given[4]	_	_	
2-4	49-54	Ellen	NNP	ORG[4]	given[4]	_	_	
2-5	55-68	🙂Islay-bound	JJ	_	_	_	_	
2-5.1	57-62	Islay	_	LOC	new	heads\_for	2-1	
');
INSERT INTO "blocks" VALUES(29,0,0,0,0,'in	O
Lima	B-LOC

');
INSERT INTO "blocks" VALUES(29,1,1,0,1,'to	O
Lima	B-LOC

');
INSERT INTO "blocks" VALUES(29,2,2,0,0,'from	O
Lima	O

');
INSERT INTO "blocks" VALUES(29,3,3,0,0,'Ana	B-PER
left	O

');
INSERT INTO "blocks" VALUES(30,0,4,0,0,'New	B-MISC

');
INSERT INTO "blocks" VALUES(30,1,0,0,0,'in	O
Lima	B-LOC

');
INSERT INTO "blocks" VALUES(30,2,1,0,3,'to	O
Lima	B-LOC

');
INSERT INTO "blocks" VALUES(30,3,2,0,0,'from	O
Lima	O

');
INSERT INTO "blocks" VALUES(30,4,3,0,0,'Ana	B-PER
left	O

');
INSERT INTO "blocks" VALUES(31,0,0,0,1,'Lima	O

');
CREATE TABLE corpora (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	settings JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_corpora PRIMARY KEY (id), 
	CONSTRAINT uq_corpora_name UNIQUE (name)
);
INSERT INTO "corpora" VALUES(1,'brackets harbour.mrg',1,'{}','2027-01-02 09:11:33.338097');
INSERT INTO "corpora" VALUES(2,'brackets saga.psd',1,'{}','2027-01-02 09:11:33.485441');
INSERT INTO "corpora" VALUES(3,'brat brat',1,'{}','2027-01-02 09:11:33.523699');
INSERT INTO "corpora" VALUES(4,'columns iob1.txt',1,'{}','2027-01-02 09:11:33.575278');
INSERT INTO "corpora" VALUES(5,'columns iob2.conll',1,'{}','2027-01-02 09:11:33.632214');
INSERT INTO "corpora" VALUES(6,'columns nested.tsv',1,'{}','2027-01-02 09:11:33.676866');
INSERT INTO "corpora" VALUES(7,'columns starred.conll',1,'{}','2027-01-02 09:11:33.731501');
INSERT INTO "corpora" VALUES(8,'conllu edges.conllu',1,'{}','2027-01-02 09:11:33.789344');
INSERT INTO "corpora" VALUES(9,'conllu harbour.conllu',1,'{}','2027-01-02 09:11:33.863866');
INSERT INTO "corpora" VALUES(10,'conllu overlaps.cupt',1,'{}','2027-01-02 09:11:33.933572');
INSERT INTO "corpora" VALUES(11,'conllu plus.conllup',1,'{}','2027-01-02 09:11:33.986778');
INSERT INTO "corpora" VALUES(12,'conllu propositions.conllu',1,'{}','2027-01-02 09:11:34.041883');
INSERT INTO "corpora" VALUES(13,'conllu streusle.conllu',1,'{}','2027-01-02 09:11:34.113606');
INSERT INTO "corpora" VALUES(14,'conllulex harbour.conllulex',1,'{}','2027-01-02 09:11:34.202499');
INSERT INTO "corpora" VALUES(15,'doccano relations.jsonl',1,'{}','2027-01-02 09:11:34.267289');
INSERT INTO "corpora" VALUES(16,'doccano triples.jsonl',1,'{}','2027-01-02 09:11:34.302319');
INSERT INTO "corpora" VALUES(17,'json-tokens harbour.jsonl',1,'{}','2027-01-02 09:11:34.339669');
INSERT INTO "corpora" VALUES(18,'label-studio full.json',1,'{}','2027-01-02 09:11:34.373575');
INSERT INTO "corpora" VALUES(19,'label-studio minimal.json',1,'{}','2027-01-02 09:11:34.412792');
INSERT INTO "corpora" VALUES(20,'negra hafen.export',1,'{}','2027-01-02 09:11:34.448376');
INSERT INTO "corpora" VALUES(21,'negra spaced.export',1,'{}','2027-01-02 09:11:34.481996');
INSERT INTO "corpora" VALUES(22,'prodigy harbour.jsonl',1,'{}','2027-01-02 09:11:34.522652');
INSERT INTO "corpora" VALUES(23,'spreadsheet harbour.csv',1,'{}','2027-01-02 09:11:34.570062');
INSERT INTO "corpora" VALUES(24,'spreadsheet titled.csv',1,'{}','2027-01-02 09:11:34.623402');
INSERT INTO "corpora" VALUES(25,'tags dimsum.train',1,'{}','2027-01-02 09:11:34.676774');
INSERT INTO "corpora" VALUES(26,'tags streusle.tags',1,'{}','2027-01-02 09:11:34.740915');
INSERT INTO "corpora" VALUES(27,'tiger hafen.xml',1,'{}','2027-01-02 09:11:34.796109');
INSERT INTO "corpora" VALUES(28,'webanno harbour.tsv',1,'{}','2027-01-02 09:11:34.830234');
INSERT INTO "corpora" VALUES(29,'news',3,'{"set_aside": {"col2": ["MISC"]}, "allowed": {}, "locked": [], "blind": false, "shared_among": []}','2027-01-02 09:11:34.869199');
INSERT INTO "corpora" VALUES(30,'both',1,'{}','2027-01-02 09:11:35.266538');
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	action_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	occurrence VARCHAR NOT NULL, 
	words VARCHAR NOT NULL, 
	choice VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	new_label VARCHAR, 
	head INTEGER, 
	new_head INTEGER, 
	CONSTRAINT pk_decisions PRIMARY KEY (id), 
	CONSTRAINT fk_decisions_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,1,'pos','0-0','The','relabel','DT','-LRB-',NULL,NULL);
INSERT INTO "decisions" VALUES(2,2,'pos','1-0','Ása','relabel','NPR-N','.',NULL,NULL);
INSERT INTO "decisions" VALUES(3,3,'entity','0-0.4','Zoë Marsh','relabel','Person','Company',NULL,NULL);
INSERT INTO "decisions" VALUES(4,4,'col2','0-0','Zoë','relabel','NNP','NNS',NULL,NULL);
INSERT INTO "decisions" VALUES(5,5,'col2','0-0','Zoë','relabel','NNP','IN',NULL,NULL);
INSERT INTO "decisions" VALUES(6,6,'col3','0-0.1.2','Oban Rowing Café','relabel','ORG','PER',NULL,NULL);
INSERT INTO "decisions" VALUES(7,7,'pos','0-0','Zoë','relabel','NNP','JJ',NULL,NULL);
INSERT INTO "decisions" VALUES(8,8,'lemma','0-0','Zoë','relabel','Zoë','ja',NULL,NULL);
INSERT INTO "decisions" VALUES(9,9,'lemma','0-0','Zoë','relabel','Zoë','.',NULL,NULL);
INSERT INTO "decisions" VALUES(10,10,'lemma','0-0','Zoë','relabel','Zoë','a',NULL,NULL);
INSERT INTO "decisions" VALUES(11,11,'upos','0-0','Zoë','relabel','PROPN','ADP',NULL,NULL);
INSERT INTO "decisions" VALUES(12,12,'lemma','0-0','Zoë','relabel','Zoë','ahoy',NULL,NULL);
INSERT INTO "decisions" VALUES(13,13,'lemma','0-0','Zoë','relabel','Zoë','at',NULL,NULL);
INSERT INTO "decisions" VALUES(14,14,'lemma','0-0','Zoë','relabel','Zoë','at',NULL,NULL);
INSERT INTO "decisions" VALUES(15,15,'entity','0-0.4','Zoë Marsh','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(16,16,'entity','0-0.4','Zoë Marsh','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(17,17,'pos_tags','0-0','Zoë','relabel','NNP','.',NULL,NULL);
INSERT INTO "decisions" VALUES(18,18,'ner','0-0.4','Zoë Marsh','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(19,19,'ner','0-0.4','Zoë Marsh','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(20,20,'pos','0-0','Darüber','relabel','PROAV','$.',NULL,NULL);
INSERT INTO "decisions" VALUES(21,21,'pos','0-0','Der','relabel','ART','NN',NULL,NULL);
INSERT INTO "decisions" VALUES(22,22,'entity','0-0.4','Zoë Marsh','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(23,23,'pos','0-0','Zoë','relabel','NNP',',',NULL,NULL);
INSERT INTO "decisions" VALUES(24,24,'label','0-0','Zoë','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(25,25,'supersense','0-0','Zoë','relabel','n.person','n.food',NULL,NULL);
INSERT INTO "decisions" VALUES(26,26,'mwe','0-1.5','tied up','relabel','strong','weak',NULL,NULL);
INSERT INTO "decisions" VALUES(27,27,'pos','1-0','Darüber','relabel','PROAV','$(',NULL,NULL);
INSERT INTO "decisions" VALUES(28,28,'pos','0-0','Zoë','relabel','NNP','DT',NULL,NULL);
INSERT INTO "decisions" VALUES(29,33,'col2','1-1','Lima','relabel','PER','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(30,31,'col2','2-1','Lima','flag','NIL','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(31,34,'col2','3-0','Ana','keep','PER',NULL,NULL,NULL);
INSERT INTO "decisions" VALUES(32,36,'col2','0-0','Lima','relabel','LOC','NIL',NULL,NULL);
CREATE TABLE editions (
	id INTEGER NOT NULL, 
	uuid VARCHAR NOT NULL, 
	corpus_id INTEGER, 
	first_revision INTEGER NOT NULL, 
	words INTEGER NOT NULL, 
	touched_at DATETIME NOT NULL, 
	CONSTRAINT pk_editions PRIMARY KEY (id), 
	CONSTRAINT fk_editions_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE SET NULL
);
INSERT INTO "editions" VALUES(1,'c7c79c5911bb46cfa3849dce35a5519e',1,0,22,'2027-01-02 09:11:33.338839');
INSERT INTO "editions" VALUES(2,'62a5ab98f96d4c22905444f0175aebfc',2,0,11,'2027-01-02 09:11:33.485853');
INSERT INTO "editions" VALUES(3,'1dc54bd60c05417db013273749952e9b',3,0,25,'2027-01-02 09:11:33.524162');
INSERT INTO "editions" VALUES(4,'09b2aedcb2b84a3f9ced3fb857402203',4,0,8,'2027-01-02 09:11:33.575712');
INSERT INTO "editions" VALUES(5,'1705251ed3804403a97b83045a3d7c8e',5,0,9,'2027-01-02 09:11:33.632689');
INSERT INTO "editions" VALUES(6,'c8bb8cb7270f4e379dc849c9e18bc5a2',6,0,8,'2027-01-02 09:11:33.677311');
INSERT INTO "editions" VALUES(7,'cd63445556a54b61b14909a71c6566fc',7,0,6,'2027-01-02 09:11:33.731926');
INSERT INTO "editions" VALUES(8,'2643c9da3ce24910b1247c79861fdbc5',8,0,5,'2027-01-02 09:11:33.789825');
INSERT INTO "editions" VALUES(9,'21917830ac7b492fa723434cfcd3e629',9,0,13,'2027-01-02 09:11:33.864321');
INSERT INTO "editions" VALUES(10,'19a477f8e5b442ce8379835fb9e7bf39',10,0,9,'2027-01-02 09:11:33.934029');
INSERT INTO "editions" VALUES(11,'c9e3419886844d398d3eaca9cc1f4775',11,0,7,'2027-01-02 09:11:33.987180');
INSERT INTO "editions" VALUES(12,'fc6f4668086149b3b902ded4804d2739',12,0,6,'2027-01-02 09:11:34.042341');
INSERT INTO "editions" VALUES(13,'fbc6a7ac31884c87a3819ca152cfc554',13,0,13,'2027-01-02 09:11:34.114030');
INSERT INTO "editions" VALUES(14,'8cce14b6e7554d5fa0e3cde551cecde6',14,0,14,'2027-01-02 09:11:34.202914');
INSERT INTO "editions" VALUES(15,'7e18f8f4ad8c41229f6d1ae4d78cb321',15,0,30,'2027-01-02 09:11:34.267721');
INSERT INTO "editions" VALUES(16,'0cb3b0a78d7a42bbabe9295a75a29280',16,0,30,'2027-01-02 09:11:34.302670');
INSERT INTO "editions" VALUES(17,'be6aa442946e45a4ba426799077383ba',17,0,17,'2027-01-02 09:11:34.340066');
INSERT INTO "editions" VALUES(18,'698f19e1e5ab444bb40723d4910c9a8b',18,0,30,'2027-01-02 09:11:34.373926');
INSERT INTO "editions" VALUES(19,'bf4a4fad9b174954bdea4a229e2b0d1d',19,0,30,'2027-01-02 09:11:34.413212');
INSERT INTO "editions" VALUES(20,'ff06859fadde4f85932b7c5cc0ffc47f',20,0,11,'2027-01-02 09:11:34.448821');
INSERT INTO "editions" VALUES(21,'40b53cb4db0548b19ca90002de52cf70',21,0,3,'2027-01-02 09:11:34.482417');
INSERT INTO "editions" VALUES(22,'70372034370d485c95a1232808f5ee2d',22,0,30,'2027-01-02 09:11:34.523116');
INSERT INTO "editions" VALUES(23,'58b51d552c5445c8b4392b110095cb7b',23,0,7,'2027-01-02 09:11:34.570458');
INSERT INTO "editions" VALUES(24,'bfe19f4aa92340adae714f134a1110bb',24,0,5,'2027-01-02 09:11:34.623882');
INSERT INTO "editions" VALUES(25,'c7b46cb01a7d483ebd43bec270251363',25,0,6,'2027-01-02 09:11:34.677189');
INSERT INTO "editions" VALUES(26,'f0efcb8bcf874602aa2df900f27e2428',26,0,12,'2027-01-02 09:11:34.741328');
INSERT INTO "editions" VALUES(27,'e327860de6604f7381ffeafdd523c234',27,0,9,'2027-01-02 09:11:34.796498');
INSERT INTO "editions" VALUES(28,'3cd6b69c0be84125b1571122cb8c7c59',28,0,14,'2027-01-02 09:11:34.830606');
INSERT INTO "editions" VALUES(29,'5b6a5957de2a477ba8fe1445564b962a',29,0,8,'2027-01-02 09:11:34.869572');
INSERT INTO "editions" VALUES(30,'57e513d91a8b450ba0d5fa512f84f799',29,2,9,'2027-01-02 09:11:35.156535');
INSERT INTO "editions" VALUES(31,'579b00195681476888fc8899934a214f',30,0,1,'2027-01-02 09:11:35.266889');
CREATE TABLE files (
	edition_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	path VARCHAR NOT NULL, 
	format VARCHAR NOT NULL, 
	dialect JSON NOT NULL, 
	encoding VARCHAR NOT NULL, 
	packed BLOB, 
	exported_digests JSON NOT NULL, 
	CONSTRAINT pk_files PRIMARY KEY (edition_id, position), 
	CONSTRAINT fk_files_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES(1,0,'harbour.mrg','brackets','{"historical": false, "lemmas": false}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(2,0,'saga.psd','brackets','{"historical": true, "lemmas": true}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(3,0,'harbour.ann','brat','{"text": "Zo\u00eb Marsh founded the Port Ellen Ferry in Port Ellen.\nThe north and south piers face Port Ellen. Marsh''s caf\u00e9 shut.\n", "where": "{start}-{end}"}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(3,1,'harbour.txt','companion','{}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(4,0,'iob1.txt','columns','{"layout": {"separator": " ", "columns": ["word", "col2", "col3", "col4"], "least": 4, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "labels", "layers": ["col2"], "column": 1}, {"notation": "spans", "layers": ["col3"], "column": 2, "outer": null, "style": "B-X", "scheme": "IOB1", "outside": "O"}, {"notation": "spans", "layers": ["col4"], "column": 3, "outer": null, "style": "B-X", "scheme": "IOB1", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(5,0,'iob2.conll','columns','{"layout": {"separator": "\t", "columns": ["word", "col2", "col3"], "least": 3, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "labels", "layers": ["col2"], "column": 1}, {"notation": "spans", "layers": ["col3"], "column": 2, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(6,0,'nested.tsv','columns','{"layout": {"separator": "\t", "columns": ["id", "word", "col3", "col4"], "least": 4, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "spans", "layers": ["col3"], "column": 2, "outer": null, "style": "B-X", "scheme": "IOBES", "outside": "O"}, {"notation": "spans", "layers": ["col4"], "column": 3, "outer": "col3", "style": "B-X", "scheme": "IOBES", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(7,0,'starred.conll','columns','{"layout": {"separator": " ", "columns": ["_", "_", "_", "word", "pos", "_", "_", "_", "_", "_", "entity"], "least": 11, "ragged": true, "quoted": false, "skipped": []}, "fields": [{"notation": "labels", "layers": ["pos"], "column": 4}, {"notation": "starred", "layers": ["entity"], "column": 10}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(8,0,'edges.conllu','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"], "least": 10, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "role edges", "layers": ["role"], "column": 8}, {"notation": "key", "layers": ["PBSENSE"], "column": 9, "key": "PBSENSE"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(9,0,'harbour.conllu','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"], "least": 10, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "key", "layers": ["Mood"], "column": 5, "key": "Mood"}, {"notation": "key", "layers": ["Number"], "column": 5, "key": "Number"}, {"notation": "key", "layers": ["Tense"], "column": 5, "key": "Tense"}, {"notation": "key", "layers": ["VerbForm"], "column": 5, "key": "VerbForm"}, {"notation": "key", "layers": ["Gloss"], "column": 9, "key": "Gloss"}, {"notation": "spans", "layers": ["NE"], "column": 9, "key": "NE", "scheme": "BILOU", "outside": ""}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(10,0,'overlaps.cupt','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "PARSEME:MWE"], "least": 11, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "parseme", "layers": ["mwe"], "column": 10}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(11,0,'plus.conllup','conllu','{"layout": {"separator": "\t", "columns": ["word", "upos", "CONLL:NER", "lemma"], "least": 4, "ragged": false, "quoted": false, "skipped": []}, "root": null, "fields": [{"notation": "labels", "layers": ["upos"], "column": 1}, {"notation": "spans", "layers": ["CONLL:NER"], "column": 2, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}, {"notation": "labels", "layers": ["lemma"], "column": 3}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(12,0,'propositions.conllu','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "roleset"], "least": 11, "ragged": true, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "role columns", "layers": ["role", "roleset"], "column": 10, "marker": 10}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(13,0,'streusle.conllu','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"], "least": 10, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "streusle", "layers": ["mwe", "supersense", "function"], "proposals": {"VERB": ["", "v.communication", ""], "ADV": ["", "", ""], "NOUN NOUN": ["N", "n.LOCATION", ""], "fish market/NOUN NOUN": ["N", "n.LOCATION", ""], "DET": ["", "", ""], "ADP": ["", "p.Locus", "p.Locus"], "NOUN": ["", "n.ARTIFACT", ""], "PRON": ["", "", ""], "VERB ADP": ["V.VPC.full", "v.contact", ""], "tie up/VERB ADP": ["V.VPC.full", "v.contact", ""], "PROPN": ["", "n.PERSON", ""]}, "misc": 9, "lemma": 2, "upos": 3}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(14,0,'harbour.conllulex','conllulex','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "smwe", "lexcat", "lexlemma", "ss", "ss2", "wmwe", "wcat", "wlemma", "lextag"], "least": 19, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "lexical", "layers": ["mwe", "supersense", "function", "lexcat"], "lemma": 2, "upos": 3, "proposals": {"NOUN": ["N", "n.ARTIFACT", ""], "market/NOUN": ["N", "n.GROUP", ""], "VERB": ["V", "v.communication", ""], "ADV": ["ADV", "", ""], "PRON": ["PRON.POSS", "p.Possessor", "p.Gestalt"], "NOUN NOUN": ["N", "n.LOCATION", ""], "fish market/NOUN NOUN": ["N", "n.LOCATION", ""], "ADP": ["P", "p.Locus", "p.Locus"], "VERB ADP": ["V.VPC.full", "v.contact", ""], "tie up/VERB ADP": ["V.VPC.full", "v.contact", ""], "PROPN": ["N", "n.PERSON", ""], "DET": ["DET", "", ""]}}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(15,0,'relations.jsonl','doccano','{"separators": [",", ":"], "indent": null, "escapes": false, "where": "/text:{start}-{end}", "text": ["text"], "spans": "entities", "offsets": ["start_offset", "end_offset"], "label": "label", "numbered": false, "counting": []}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(16,0,'triples.jsonl','doccano','{"separators": [", ", ": "], "indent": null, "escapes": false, "where": "/text:{start}-{end}", "text": ["text"], "spans": "label", "offsets": null, "label": "label", "numbered": false, "counting": []}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(17,0,'harbour.jsonl','json-tokens','{"separators": [", ", ": "], "indent": null, "escapes": false, "where": "/tokens/{start}", "words": "tokens", "lists": {"pos_tags": {"integers": false, "numbers": null, "twin": null, "scheme": null, "key": "pos_tags"}, "ner_tags": {"integers": false, "numbers": null, "twin": null, "scheme": "IOB2", "key": "ner_tags"}}}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(18,0,'full.json','label-studio','{"separators": [", ", ": "], "indent": "  ", "escapes": false, "where": "/{block}/data/text:{start}-{end}", "list": "annotations", "text": ["data", "text"], "names": ["ner"], "to_name": "text", "several": true, "counting": []}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(19,0,'minimal.json','label-studio','{"separators": [",", ":"], "indent": null, "escapes": false, "where": "/{block}/body:{start}-{end}", "list": null, "text": ["body"], "names": ["ner"], "to_name": "text", "several": false, "counting": []}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(20,0,'hafen.export','negra','{"lemmas": true}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(21,0,'spaced.export','negra','{"lemmas": false}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(22,0,'harbour.jsonl','prodigy','{"separators": [",", ":"], "indent": null, "escapes": true, "where": "/text:{start}-{end}", "text": ["text"], "quotes": false, "counting": []}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(23,0,'harbour.csv','spreadsheet','{"layout": {"separator": ",", "columns": ["sentence", "word", "pos", "Tag"], "least": 4, "ragged": false, "quoted": true, "skipped": ["Sentence #,Word,POS,Tag"]}, "fields": [{"notation": "labels", "layers": ["pos"], "column": 2}, {"notation": "spans", "layers": ["Tag"], "column": 3, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(24,0,'titled.csv','spreadsheet','{"layout": {"separator": ";", "columns": ["sentence", "word", "label"], "least": 3, "ragged": false, "quoted": true, "skipped": ["Harbour notes", "sentence_id;token;label"]}, "fields": [{"notation": "spans", "layers": ["label"], "column": 2, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(25,0,'dimsum.train','tags','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "pos", "tag", "parent", "strength", "label", "sentence"], "least": 9, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "expressions", "layers": ["mwe", "supersense"], "labelled": false, "accented": false, "marked": false}, {"notation": "labels", "layers": ["pos"], "column": 3}, {"notation": "labels", "layers": ["lemma"], "column": 2}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(26,0,'streusle.tags','tags','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "pos", "tag", "parent", "strength", "label", "sentence"], "least": 9, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "expressions", "layers": ["mwe", "supersense"], "labelled": true, "accented": true, "marked": true}, {"notation": "labels", "layers": ["pos"], "column": 3}, {"notation": "labels", "layers": ["lemma"], "column": 2}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(27,0,'hafen.xml','tiger','{}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(28,0,'harbour.tsv','webanno','{}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(29,0,'corpus.txt','columns','{"layout": {"separator": "\t", "columns": ["word", "col2"], "least": 2, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "spans", "layers": ["col2"], "column": 1, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(30,0,'corpus.txt','columns','{"layout": {"separator": "\t", "columns": ["word", "col2"], "least": 2, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "spans", "layers": ["col2"], "column": 1, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(31,0,'corpus.txt','columns','{"layout": {"separator": "\t", "columns": ["word", "col2"], "least": 2, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "spans", "layers": ["col2"], "column": 1, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
CREATE TABLE guidelines (
	id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	other_label VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	user_id INTEGER NOT NULL, 
	written_at DATETIME NOT NULL, 
	CONSTRAINT pk_guidelines PRIMARY KEY (id), 
	CONSTRAINT fk_guidelines_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_guidelines_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT uq_guidelines_corpus_id_layer_label_other_label UNIQUE (corpus_id, layer, label, other_label)
);
INSERT INTO "guidelines" VALUES(1,29,'col2','LOC','PER','Cities are places.',1,'2027-01-02 09:11:35.001193');
INSERT INTO "guidelines" VALUES(2,29,'col2','LOC','','',1,'2027-01-02 09:11:35.022630');
CREATE TABLE invitations (
	digest VARCHAR NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	role INTEGER NOT NULL, 
	invited_by INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (digest), 
	CONSTRAINT fk_invitations_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_invitations_invited_by FOREIGN KEY(invited_by) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "invitations" VALUES('875105897826cf4f04f105dfcf48974339c55b6d80b1189152da7df7c0762b35',29,1,1,'2027-01-09 09:11:35.651131');
CREATE TABLE jobs (
	id VARCHAR NOT NULL, 
	user_id INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	share DOUBLE NOT NULL, 
	message VARCHAR NOT NULL, 
	result JSON NOT NULL, 
	touched_at DATETIME NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE login_attempts (
	id INTEGER NOT NULL, 
	name_digest VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT pk_login_attempts PRIMARY KEY (id)
);
CREATE TABLE memberships (
	user_id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	role INTEGER NOT NULL, 
	CONSTRAINT pk_memberships PRIMARY KEY (user_id, corpus_id), 
	CONSTRAINT fk_memberships_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_memberships_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "memberships" VALUES(2,29,2);
CREATE TABLE pins (
	id INTEGER NOT NULL, 
	guideline_id INTEGER NOT NULL, 
	edition_id INTEGER, 
	layer VARCHAR NOT NULL, 
	occurrence VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	place VARCHAR NOT NULL, 
	pieces JSON NOT NULL, 
	CONSTRAINT pk_pins PRIMARY KEY (id), 
	CONSTRAINT fk_pins_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE SET NULL, 
	CONSTRAINT fk_pins_guideline_id FOREIGN KEY(guideline_id) REFERENCES guidelines (id) ON DELETE CASCADE
);
INSERT INTO "pins" VALUES(1,2,30,'col2','0-1','LOC','corpus.txt:2','["in", "Lima"]');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	edition_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	layer VARCHAR, 
	counting JSON, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(1,1,0,NULL,NULL,'2027-01-02 09:11:33.343219');
INSERT INTO "rounds" VALUES(2,2,0,NULL,NULL,'2027-01-02 09:11:33.486999');
INSERT INTO "rounds" VALUES(3,3,0,NULL,NULL,'2027-01-02 09:11:33.525181');
INSERT INTO "rounds" VALUES(4,4,0,NULL,NULL,'2027-01-02 09:11:33.576700');
INSERT INTO "rounds" VALUES(5,5,0,NULL,NULL,'2027-01-02 09:11:33.633830');
INSERT INTO "rounds" VALUES(6,6,0,NULL,NULL,'2027-01-02 09:11:33.678342');
INSERT INTO "rounds" VALUES(7,7,0,NULL,NULL,'2027-01-02 09:11:33.732910');
INSERT INTO "rounds" VALUES(8,8,0,NULL,NULL,'2027-01-02 09:11:33.790906');
INSERT INTO "rounds" VALUES(9,9,0,NULL,NULL,'2027-01-02 09:11:33.865363');
INSERT INTO "rounds" VALUES(10,10,0,NULL,NULL,'2027-01-02 09:11:33.935096');
INSERT INTO "rounds" VALUES(11,11,0,NULL,NULL,'2027-01-02 09:11:33.988178');
INSERT INTO "rounds" VALUES(12,12,0,NULL,NULL,'2027-01-02 09:11:34.043342');
INSERT INTO "rounds" VALUES(13,13,0,NULL,NULL,'2027-01-02 09:11:34.115017');
INSERT INTO "rounds" VALUES(14,14,0,NULL,NULL,'2027-01-02 09:11:34.203951');
INSERT INTO "rounds" VALUES(15,15,0,NULL,NULL,'2027-01-02 09:11:34.268674');
INSERT INTO "rounds" VALUES(16,16,0,NULL,NULL,'2027-01-02 09:11:34.303540');
INSERT INTO "rounds" VALUES(17,17,0,NULL,NULL,'2027-01-02 09:11:34.340959');
INSERT INTO "rounds" VALUES(18,18,0,NULL,NULL,'2027-01-02 09:11:34.374830');
INSERT INTO "rounds" VALUES(19,19,0,NULL,NULL,'2027-01-02 09:11:34.414183');
INSERT INTO "rounds" VALUES(20,20,0,NULL,NULL,'2027-01-02 09:11:34.449832');
INSERT INTO "rounds" VALUES(21,21,0,NULL,NULL,'2027-01-02 09:11:34.483381');
INSERT INTO "rounds" VALUES(22,22,0,NULL,NULL,'2027-01-02 09:11:34.524167');
INSERT INTO "rounds" VALUES(23,23,0,NULL,NULL,'2027-01-02 09:11:34.571416');
INSERT INTO "rounds" VALUES(24,24,0,NULL,NULL,'2027-01-02 09:11:34.625000');
INSERT INTO "rounds" VALUES(25,25,0,NULL,NULL,'2027-01-02 09:11:34.678168');
INSERT INTO "rounds" VALUES(26,26,0,NULL,NULL,'2027-01-02 09:11:34.742298');
INSERT INTO "rounds" VALUES(27,27,0,NULL,NULL,'2027-01-02 09:11:34.797487');
INSERT INTO "rounds" VALUES(28,28,0,NULL,NULL,'2027-01-02 09:11:34.831524');
INSERT INTO "rounds" VALUES(29,29,0,NULL,NULL,'2027-01-02 09:11:34.870487');
INSERT INTO "rounds" VALUES(30,30,2,NULL,NULL,'2027-01-02 09:11:35.158417');
INSERT INTO "rounds" VALUES(31,30,3,'col2','{"type": "words", "pos": false, "compare": "both", "group": null, "files": [], "set_aside": ["MISC"], "seed": 0}','2027-01-02 09:11:35.226361');
INSERT INTO "rounds" VALUES(32,31,0,NULL,NULL,'2027-01-02 09:11:35.267856');
CREATE TABLE settlements (
	id INTEGER NOT NULL, 
	action_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	disagreement VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	CONSTRAINT pk_settlements PRIMARY KEY (id), 
	CONSTRAINT fk_settlements_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "settlements" VALUES(1,36,'col2','0-0-0','NIL');
CREATE TABLE tokens (
	digest VARCHAR NOT NULL, 
	user_id INTEGER NOT NULL, 
	name VARCHAR, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_tokens PRIMARY KEY (digest), 
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('0a58f2b9d05e468cf701906ad039370cf3c9f36d5b3b0fb6b8a045b80266ca0c',2,'tests','2027-01-02 09:11:35.654234',NULL);
INSERT INTO "tokens" VALUES('369ec9fd87eb799db2f2d7a15a5f71a9c0f95df3105baab3513b7a3c0908941e',1,NULL,'2027-01-02 09:11:35.787915','2027-02-01 09:11:35.787610');
CREATE TABLE update_reports (
	action_id INTEGER NOT NULL, 
	report JSON NOT NULL, 
	CONSTRAINT pk_update_reports PRIMARY KEY (action_id), 
	CONSTRAINT fk_update_reports_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "update_reports" VALUES(32,'{"is_same": false, "sentences": {"same": 4, "edited": 0, "moved": 0, "removed": 0, "added": 1}, "added_files": [], "removed_files": [], "corrections": [{"fate": "still applying", "reason": "", "choice": "relabel", "layer": "col2", "words": "Lima", "label": "PER", "new_label": "LOC", "reattached": false, "reviewer": "local", "before": {"file": "corpus.txt", "line": 5, "occurrence": "1-1"}, "after": {"file": "corpus.txt", "line": 7, "occurrence": "1-1"}}], "marks": [{"fate": "still applying", "reason": "", "choice": "flag", "layer": "col2", "words": "Lima", "label": "NIL", "new_label": "LOC", "reattached": false, "reviewer": "local", "before": {"file": "corpus.txt", "line": 8, "occurrence": "2-1"}, "after": {"file": "corpus.txt", "line": 10, "occurrence": "2-1"}}], "reopened": [], "doubts": []}');
CREATE TABLE users (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR, 
	is_admin BOOLEAN NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name UNIQUE (name)
);
INSERT INTO "users" VALUES(1,'administrator','$argon2id$v=19$m=65536,t=3,p=4$wab0a3vbGj2i+RrfikcPSQ$5PJuLgOMVmWv9jfBG1mFWtoWM4NELJvyggwzoUoscfA',1);
INSERT INTO "users" VALUES(2,'reviewer','$argon2id$v=19$m=65536,t=3,p=4$6Z7gmNjyVIFBJL5f+OEGDQ$/LERaoOHjovttNsFSC2Jr18ldAOuYHihFHNCK/o7aaI',0);
CREATE TABLE verdicts (
	id INTEGER NOT NULL, 
	action_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	value VARCHAR, 
	note VARCHAR NOT NULL, 
	final BOOLEAN NOT NULL, 
	"view" JSON NOT NULL, 
	CONSTRAINT pk_verdicts PRIMARY KEY (id), 
	CONSTRAINT fk_verdicts_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "verdicts" VALUES(1,29,'col2','lima','error','A city.',1,'{"method": "discrepancy", "file": []}');
CREATE INDEX ix_editions_corpus_id ON editions (corpus_id);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_actions_corpus_id_user_id_id ON actions (corpus_id, user_id, id);
CREATE INDEX ix_actions_edition_id ON actions (edition_id);
CREATE INDEX ix_blocks_edition_id_revision ON blocks (edition_id, revision);
CREATE INDEX ix_pins_guideline_id ON pins (guideline_id);
CREATE INDEX ix_rounds_edition_id ON rounds (edition_id);
CREATE INDEX ix_decisions_action_id ON decisions (action_id);
CREATE INDEX ix_decisions_layer_occurrence ON decisions (layer, occurrence);
CREATE INDEX ix_settlements_action_id ON settlements (action_id);
CREATE INDEX ix_verdicts_action_id ON verdicts (action_id);
COMMIT;