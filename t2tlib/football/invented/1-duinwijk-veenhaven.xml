<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented match in the form of PASS's XML. No club or person in it exists. -->
<Goal>
  <Highlights>
    <League>Fantasiedivisie</League>
    <StartDate>September 14, 2025</StartDate>
    <Stadium>Zeedistelstadion</Stadium>
    <City>Duinwijk</City>
    <Referee>T. Fluitsma</Referee>
    <Attendees>8412</Attendees>
    <FullTime>FT</FullTime>
    <FullTimeScore>3-2</FullTimeScore>
    <Home>
      <Team>Duinwijk</Team>
      <GoalScorersList>
        <Goal Minute="45" PlayerLink="https://example.org/milo-van-der-zwaluw" OwnGoal="n">M. van der Zwaluw</Goal>
        <Goal Minute="61" PlayerLink="https://example.org/milo-van-der-zwaluw" OwnGoal="n">M. van der Zwaluw</Goal>
        <Goal Minute="90" PlayerLink="https://example.org/joep-van-steen" OwnGoal="n">J. van Steen</Goal>
      </GoalScorersList>
      <FinalGoals>3</FinalGoals>
    </Home>
    <Away>
      <Team>Veenhaven</Team>
      <GoalScorersList>
        <Goal Minute="8" PlayerLink="https://example.org/noé-lambrechtse" OwnGoal="n">N. Lambrechtse</Goal>
        <Goal Minute="34" PlayerLink="https://example.org/quinten-de-vaalt" OwnGoal="n">Q. de Vaalt</Goal>
      </GoalScorersList>
      <FinalGoals>2</FinalGoals>
    </Away>
  </Highlights>
  <Events>
    <AssistList>
      <Assist Minute="8">Anders Møllevang</Assist>
      <Assist Minute="45+1">Ilias Tamraoui</Assist>
      <Assist Minute="90+2">Ruurd de Wendel</Assist>
    </AssistList>
    <GoalList>
      <Goal Minute="8">Noé Lambrechtse</Goal>
      <Goal Minute="45+1">Milo van der Zwaluw</Goal>
      <Goal Minute="61">Milo van der Zwaluw</Goal>
      <Goal Minute="90+2">Joep van Steen</Goal>
    </GoalList>
    <MissedPenaltyList />
    <PenaltyGoalList>
      <PenaltyGoal Minute="34">Quinten de Vaalt</PenaltyGoal>
    </PenaltyGoalList>
    <RedCardList />
    <YellowCardList>
      <YellowCard Minute="33">Sil ter Maathuis</YellowCard>
      <YellowCard Minute="40">Levi ten Drost</YellowCard>
      <YellowCard Minute="58">Yassin El Harrouch</YellowCard>
    </YellowCardList>
    <YellowRedList>
      <YellowRed Minute="77">Levi ten Drost</YellowRed>
    </YellowRedList>
    <OwnGoalList />
    <SubstitutionList>
      <Substitution Minute="72" SubOut="Dario Vescari" SubIn="Joep van Steen" />
      <Substitution Minute="80" SubOut="Noé Lambrechtse" SubIn="Pim Kluiverink" />
    </SubstitutionList>
  </Events>
  <Lineups>
    <Home>
      <Goalkeepers>
        <Goalkeeper><Name>Tijmen Brakhorst</Name><GoalComShownName>T. Brakhorst</GoalComShownName><GoalComWebsite>https://example.org/tijmen-brakhorst</GoalComWebsite></Goalkeeper>
      </Goalkeepers>
      <Defenders>
        <Defender><Name>Jurre van Steenwick</Name><GoalComShownName>J. van Steenwick</GoalComShownName><GoalComWebsite>https://example.org/jurre-van-steenwick</GoalComWebsite></Defender>
        <Defender><Name>Olav Brinkelaar</Name><GoalComShownName>O. Brinkelaar</GoalComShownName><GoalComWebsite>https://example.org/olav-brinkelaar</GoalComWebsite></Defender>
        <Defender><Name>Sil ter Maathuis</Name><GoalComShownName>S. ter Maathuis</GoalComShownName><GoalComWebsite>https://example.org/sil-ter-maathuis</GoalComWebsite></Defender>
        <Defender><Name>Nadir Belkarim</Name><GoalComShownName>N. Belkarim</GoalComShownName><GoalComWebsite>https://example.org/nadir-belkarim</GoalComWebsite></Defender>
      </Defenders>
      <Midfielders>
        <Midfielder><Name>Ruurd de Wendel</Name><GoalComShownName>R. de Wendel</GoalComShownName><GoalComWebsite>https://example.org/ruurd-de-wendel</GoalComWebsite></Midfielder>
        <Midfielder><Name>Ilias Tamraoui</Name><GoalComShownName>I. Tamraoui</GoalComShownName><GoalComWebsite>https://example.org/ilias-tamraoui</GoalComWebsite></Midfielder>
        <Midfielder><Name>Fedde Hoogstrand</Name><GoalComShownName>F. Hoogstrand</GoalComShownName><GoalComWebsite>https://example.org/fedde-hoogstrand</GoalComWebsite></Midfielder>
      </Midfielders>
      <Attackers>
        <Attacker><Name>Milo van der Zwaluw</Name><GoalComShownName>M. van der Zwaluw</GoalComShownName><GoalComWebsite>https://example.org/milo-van-der-zwaluw</GoalComWebsite></Attacker>
        <Attacker><Name>Kaj Lindeboer</Name><GoalComShownName>K. Lindeboer</GoalComShownName><GoalComWebsite>https://example.org/kaj-lindeboer</GoalComWebsite></Attacker>
        <Attacker><Name>Dario Vescari</Name><GoalComShownName>D. Vescari</GoalComShownName><GoalComWebsite>https://example.org/dario-vescari</GoalComWebsite></Attacker>
      </Attackers>
    </Home>
    <Away>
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
    </Away>
  </Lineups>
  <Substitutes>
    <Home>
      <Substitute><Name>Joep van Steen</Name><GoalComShownName>J. van Steen</GoalComShownName><GoalComWebsite>https://example.org/joep-van-steen</GoalComWebsite></Substitute>
      <Substitute><Name>Amadou Kessané</Name><GoalComShownName>A. Kessané</GoalComShownName><GoalComWebsite>https://example.org/amadou-kessané</GoalComWebsite></Substitute>
    </Home>
    <Away>
      <Substitute><Name>Pim Kluiverink</Name><GoalComShownName>P. Kluiverink</GoalComShownName><GoalComWebsite>https://example.org/pim-kluiverink</GoalComWebsite></Substitute>
      <Substitute><Name>Ravi Doerga</Name><GoalComShownName>R. Doerga</GoalComShownName><GoalComWebsite>https://example.org/ravi-doerga</GoalComWebsite></Substitute>
    </Away>
  </Substitutes>
  <Managers>
    <Home>
      <Manager><Name>Wessel Korrelink</Name><GoalComShownName>W. Korrelink</GoalComShownName><GoalComWebsite>https://example.org/wessel-korrelink</GoalComWebsite></Manager>
    </Home>
    <Away>
      <Manager><Name>Harm Oldenkamper</Name><GoalComShownName>H. Oldenkamper</GoalComShownName><GoalComWebsite>https://example.org/harm-oldenkamper</GoalComWebsite></Manager>
    </Away>
  </Managers>
  <Statistics>
    <Home><TotalShots>19</TotalShots><Possession>58%</Possession></Home>
    <Away><TotalShots>7</TotalShots><Possession>42%</Possession></Away>
  </Statistics>
</Goal>
