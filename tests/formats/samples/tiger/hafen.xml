<?xml version="1.0" encoding="UTF-8"?>
<corpus id="hafen">
  <head>
    <meta><name>Hafen &amp; Fähre</name></meta>
  </head>
  <body>
    <subcorpus name="eins">
      <s id="s1">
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
    <s id="s2">
      <graph root="s2_500">
        <terminals>
          <t id='s2_1' word='Die' lemma='der' pos='PDS'/>
          <t id='s2_2' word='Fähre' lemma='Fähre' pos='NN'/>
        </terminals>
        <nonterminals>
          <nt id='s2_500' cat='PP'><edge label='NK' idref='s2_1'/><edge label='NK' idref='s2_2'/></nt>
        </nonterminals>
      </graph>
    </s>
    <s id="s3">
      <graph root="s3_1">
        <terminals>
          <t id="s3_1" word="Ahoi" lemma="ahoi" pos="ITJ" />
        </terminals>
        <nonterminals />
      </graph>
    </s>
  </body>
</corpus>
