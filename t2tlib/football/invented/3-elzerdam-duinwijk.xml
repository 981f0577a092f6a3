<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented match in the form of PASS's XML. No club or person in it exists. -->
<Goal>
  <Highlights>
    <League>Fantasiedivisie</League>
    <StartDate>September 26, 2025</StartDate>
    <Stadium>Elzer Arena</Stadium>
    <City>Elzerdam</City>
    <Referee>T. Fluitsma</Referee>
    <Attendees>11875</Attendees>
    <FullTime>FT</FullTime>
    <FullTimeScore>0-0</FullTimeScore>
    <Home>
      <Team>Sporting Elzerdam</Team>
      <GoalScorersList>
      </GoalScorersList>
      <FinalGoals>0</FinalGoals>
    </Home>
    <Away>
      <Team>Duinwijk</Team>
      <GoalScorersList>
      </GoalScorersList>
      <FinalGoals>0</FinalGoals>
    </Away>
  </Highlights>
  <Events>
    <AssistList />
    <GoalList />
    <MissedPenaltyList />
    <PenaltyGoalList />
    <RedCardList>
      <RedCard Minute="56">Emre Karabulak</RedCard>
    </RedCardList>
    <YellowCardList>
      <YellowCard Minute="19">Ruurd de Wendel</YellowCard>
    </YellowCardList>
    <YellowRedList />
    <OwnGoalList />
    <SubstitutionList>
      <Substitution Minute="60" SubOut="Mees van den Wiek" SubIn="Otis Brandewijk" />
      <Substitution Minute="70" SubOut="Kaj Lindeboer" SubIn="Amadou Kessané" />
    </SubstitutionList>
  </Events>
  <Lineups>
    <Home>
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
    </Home>
    <Away>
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
    </Away>
  </Lineups>
  <Substitutes>
    <Home>
      <Substitute><Name>Otis Brandewijk</Name><GoalComShownName>O. Brandewijk</GoalComShownName><GoalComWebsite>https://example.org/otis-brandewijk</GoalComWebsite></Substitute>
      <Substitute><Name>Jelmer Sluyk</Name><GoalComShownName>J. Sluyk</GoalComShownName><GoalComWebsite>https://example.org/jelmer-sluyk</GoalComWebsite></Substitute>
    </Home>
    <Away>
      <Substitute><Name>Joep van Steen</Name><GoalComShownName>J. van Steen</GoalComShownName><GoalComWebsite>https://example.org/joep-van-steen</GoalComWebsite></Substitute>
      <Substitute><Name>Amadou Kessané</Name><GoalComShownName>A. Kessané</GoalComShownName><GoalComWebsite>https://example.org/amadou-kessané</GoalComWebsite></Substitute>
    </Away>
  </Substitutes>
  <Managers>
    <Home>
      <Manager><Name>Bertus van Wieldrecht</Name><GoalComShownName>B. van Wieldrecht</GoalComShownName><GoalComWebsite>https://example.org/bertus-van-wieldrecht</GoalComWebsite></Manager>
    </Home>
    <Away>
      <Manager><Name>Wessel Korrelink</Name><GoalComShownName>W. Korrelink</GoalComShownName><GoalComWebsite>https://example.org/wessel-korrelink</GoalComWebsite></Manager>
    </Away>
  </Managers>
  <Statistics>
    <Home><TotalShots>6</TotalShots><Possession>45%</Possession></Home>
    <Away><TotalShots>13</TotalShots><Possession>55%</Possession></Away>
  </Statistics>
</Goal>
