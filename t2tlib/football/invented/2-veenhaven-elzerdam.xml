<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented match in the form of PASS's XML. No club or person in it exists. -->
<Goal>
  <Highlights>
    <League>Fantasiedivisie</League>
    <StartDate>September 20, 2025</StartDate>
    <Stadium>Sportpark De Turfkade</Stadium>
    <City>Veenhaven</City>
    <Referee>R. van Kaarthoven</Referee>
    <Attendees>3160</Attendees>
    <FullTime>FT</FullTime>
    <FullTimeScore>1-4</FullTimeScore>
    <Home>
      <Team>Veenhaven</Team>
      <GoalScorersList>
        <Goal Minute="74" PlayerLink="https://example.org/pim-kluiverink" OwnGoal="n">P. Kluiverink</Goal>
      </GoalScorersList>
      <FinalGoals>1</FinalGoals>
    </Home>
    <Away>
      <Team>Sporting Elzerdam</Team>
      <GoalScorersList>
        <Goal Minute="11" PlayerLink="https://example.org/lasse-nørhede" OwnGoal="n">L. Nørhede</Goal>
        <Goal Minute="23" PlayerLink="https://example.org/matija-brezovar" OwnGoal="y">M. Brezovar</Goal>
        <Goal Minute="52" PlayerLink="https://example.org/lasse-nørhede" OwnGoal="n">L. Nørhede</Goal>
        <Goal Minute="86" PlayerLink="https://example.org/lasse-nørhede" OwnGoal="n">L. Nørhede</Goal>
      </GoalScorersList>
      <FinalGoals>4</FinalGoals>
    </Away>
  </Highlights>
  <Events>
    <AssistList>
      <Assist Minute="11">Rafael Quintelas</Assist>
      <Assist Minute="74">Teun Rietgors</Assist>
    </AssistList>
    <GoalList>
      <Goal Minute="11">Lasse Nørhede</Goal>
      <Goal Minute="52">Lasse Nørhede</Goal>
      <Goal Minute="74">Pim Kluiverink</Goal>
    </GoalList>
    <MissedPenaltyList>
      <MissedPenalty Minute="39">Quinten de Vaalt</MissedPenalty>
    </MissedPenaltyList>
    <PenaltyGoalList>
      <PenaltyGoal Minute="86">Lasse Nørhede</PenaltyGoal>
    </PenaltyGoalList>
    <RedCardList />
    <YellowCardList>
      <YellowCard Minute="85">Coen Wielstra</YellowCard>
      <YellowCard Minute="38">Lennart Boszicht</YellowCard>
      <YellowCard Minute="64">Stijn de Grutto</YellowCard>
    </YellowCardList>
    <YellowRedList />
    <OwnGoalList>
      <OwnGoal Minute="23">Matija Brezovar</OwnGoal>
    </OwnGoalList>
    <SubstitutionList>
      <Substitution Minute="68" SubOut="Ivo Zandstede" SubIn="Pim Kluiverink" />
      <Substitution Minute="78" SubOut="Kofi Adjeman" SubIn="Jelmer Sluyk" />
    </SubstitutionList>
  </Events>
  <Lineups>
    <Home>
      <Goalkeepers>
        <Goalkeeper><Name>Sjoerd Plaggemans</Name><GoalComShownName>S. Plaggemans</GoalComShownName><GoalComWebsite>https://example.org/sjoerd-plaggemans</GoalComWebsite></Goalkeeper>
      </Goalkeepers>
      <Defenders>
        <Defender><Name>Brent Okkersma</Name><GoalComShownName>B. Okkersma</GoalComShownName><GoalComWebsite>https://example.org/brent-okkersma</GoalComWebsite></Defender>
        <Defender><Name>Levi ten Drost</Name><GoalComShownName>L. ten Drost</GoalComShownName><GoalComWebsite>https://example.org/levi-ten-drost</GoalComWebsite></Defender>
        <Defender><Name>Matija Brezovar</Name><GoalComShownName>M. Brezovar</GoalComShownName><GoalComWebsite>https://example.org/matija-brezovar</GoalComWebsite></Defender>
        <Defender><Name>Coen Wielstra</Name><GoalComShownName>C. Wielstra</GoalComShownName><GoalComWebsite>https://example.org/coen-wielstra</GoalComWebsite></Defender>
      </Defenders>
      <Midfielders>
        <Midfielder><Name>Yassin El Harrouch</Name><GoalComShownName>Y. El Harrouch</GoalComShownName><GoalComWebsite>https://example.org/yassin-el-harrouch</GoalComWebsite></Midfielder>
        <Midfielder><Name>Teun Rietgors</Name><GoalComShownName>T. Rietgors</GoalComShownName><GoalComWebsite>https://example.org/teun-rietgors</GoalComWebsite></Midfielder>
        <Midfielder><Name>Anders Møllevang</Name><GoalComShownName>A. Møllevang</GoalComShownName><GoalComWebsite>https://example.org/anders-møllevang</GoalComWebsite></Midfielder>
      </Midfielders>
      <Attackers>
        <Attacker><Name>Quinten de Vaalt</Name><GoalComShownName>Q. de Vaalt</GoalComShownName><GoalComWebsite>https://example.org/quinten-de-vaalt</GoalComWebsite></Attacker>
        <Attacker><Name>Noé Lambrechtse</Name><GoalComShownName>N. Lambrechtse</GoalComShownName><GoalComWebsite>https://example.org/noé-lambrechtse</GoalComWebsite></Attacker>
        <Attacker><Name>Ivo Zandstede</Name><GoalComShownName>I. Zandstede</GoalComShownName><GoalComWebsite>https://example.org/ivo-zandstede</GoalComWebsite></Attacker>
      </Attackers>
    </Home>
    <Away>
      <Goalkeepers>
        <Goalkeeper><Name>Gijs Aalderhof</Name><GoalComShownName>G. Aalderhof</GoalComShownName><GoalComWebsite>https://example.org/gijs-aalderhof</GoalComWebsite></Goalkeeper>
      </Goalkeepers>
      <Defenders>
        <Defender><Name>Lennart Boszicht</Name><GoalComShownName>L. Boszicht</GoalComShownName><GoalComWebsite>https://example.org/lennart-boszicht</GoalComWebsite></Defender>
        <Defender><Name>Emre Karabulak</Name><GoalComShownName>E. Karabulak</GoalComShownName><GoalComWebsite>https://example.org/emre-karabulak</GoalComWebsite></Defender>
        <Defender><Name>Daan van Oeverloo</Name><GoalComShownName>D. van Oeverloo</GoalComShownName><GoalComWebsite>https://example.org/daan-van-oeverloo</GoalComWebsite></Defender>
        <Defender><Name>Tycho Meerkamp</Name><GoalComShownName>T. Meerkamp</GoalComShownName><GoalComWebsite>https://example.org/tycho-meerkamp</GoalComWebsite></Defender>
      </Defenders>
      <Midfielders>
        <Midfielder><Name>Rafael Quintelas</Name><GoalComShownName>R. Quintelas</GoalComShownName><GoalComWebsite>https://example.org/rafael-quintelas</GoalComWebsite></Midfielder>
        <Midfielder><Name>Stijn de Grutto</Name><GoalComShownName>S. de Grutto</GoalComShownName><GoalComWebsite>https://example.org/stijn-de-grutto</GoalComWebsite></Midfielder>
        <Midfielder><Name>Wout Elzendoorn</Name><GoalComShownName>W. Elzendoorn</GoalComShownName><GoalComWebsite>https://example.org/wout-elzendoorn</GoalComWebsite></Midfielder>
      </Midfielders>
      <Attackers>
        <Attacker><Name>Kofi Adjeman</Name><GoalComShownName>K. Adjeman</GoalComShownName><GoalComWebsite>https://example.org/kofi-adjeman</GoalComWebsite></Attacker>
        <Attacker><Name>Lasse Nørhede</Name><GoalComShownName>L. Nørhede</GoalComShownName><GoalComWebsite>https://example.org/lasse-nørhede</GoalComWebsite></Attacker>
        <Attacker><Name>Mees van den Wiek</Name><GoalComShownName>M. van den Wiek</GoalComShownName><GoalComWebsite>https://example.org/mees-van-den-wiek</GoalComWebsite></Attacker>
      </Attackers>
    </Away>
  </Lineups>
  <Substitutes>
    <Home>
      <Substitute><Name>Pim Kluiverink</Name><GoalComShownName>P. Kluiverink</GoalComShownName><GoalComWebsite>https://example.org/pim-kluiverink</GoalComWebsite></Substitute>
      <Substitute><Name>Ravi Doerga</Name><GoalComShownName>R. Doerga</GoalComShownName><GoalComWebsite>https://example.org/ravi-doerga</GoalComWebsite></Substitute>
    </Home>
    <Away>
      <Substitute><Name>Otis Brandewijk</Name><GoalComShownName>O. Brandewijk</GoalComShownName><GoalComWebsite>https://example.org/otis-brandewijk</GoalComWebsite></Substitute>
      <Substitute><Name>Jelmer Sluyk</Name><GoalComShownName>J. Sluyk</GoalComShownName><GoalComWebsite>https://example.org/jelmer-sluyk</GoalComWebsite></Substitute>
    </Away>
  </Substitutes>
  <Managers>
    <Home>
      <Manager><Name>Harm Oldenkamper</Name><GoalComShownName>H. Oldenkamper</GoalComShownName><GoalComWebsite>https://example.org/harm-oldenkamper</GoalComWebsite></Manager>
    </Home>
    <Away>
      <Manager><Name>Bertus van Wieldrecht</Name><GoalComShownName>B. van Wieldrecht</GoalComShownName><GoalComWebsite>https://example.org/bertus-van-wieldrecht</GoalComWebsite></Manager>
    </Away>
  </Managers>
  <Statistics>
    <Home><TotalShots>9</TotalShots><Possession>36%</Possession></Home>
    <Away><TotalShots>16</TotalShots><Possession>64%</Possession></Away>
  </Statistics>
</Goal>
