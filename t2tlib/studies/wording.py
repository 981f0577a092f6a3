"""Every word that a rater reads, in each language. S1 to S4 and the stance question are van der Lee et al.'s
(2017), as Mille et al. (2021) give and translate them."""

WORDING = {
    "en": {
        "title": "Text evaluation",
        "stance": "This text is intended for fans of",
        "S1": "This text is written in correct English",
        "S2": "This text is easy to read",
        "S3": "The message of this text is very clear to me",
        "S4": "While reading this text, I immediately understood what it said",
        "disagree": "Disagree",
        "agree": "Agree",
        "supported": "How many facts does the table support?",
        "contradicted": "How many facts does the table contradict?",
        "grammaticality": "Which text is more fluent and grammatical?",
        "coherence": "Which text is easier to follow, with its facts in a more natural order?",
        "conciseness": "Which text better avoids redundant information and repetition?",
        "ratings_intro": (
            "Each page shows texts about the same event. Read each one, then answer the questions under it. "
            "Judge every text on its own."
        ),
        "facts_intro": (
            "Each page shows the statistics of a game and some sentences about it. For each sentence, count "
            "the facts that the table supports and those that it contradicts. A fact that the table cannot "
            "settle counts as neither. Judge every sentence on its own."
        ),
        "pairs_intro": (
            "Each page shows two texts about the same event. Read both, then choose the better one for each "
            "question, also when they are close."
        ),
        "errors": "Mark every error in the text",
        "errors_intro": (
            "Each page shows the statistics of a game and a report of it. Mark every statement that is not "
            "true, with as few words as will do, and choose its kind. Spelling, grammar and style do not "
            "count. Where two kinds fit, take the one that is listed first."
        ),
        "how_to_mark": "Drag across the words, or tap the first and the last. Then choose the kind.",
        "number": "Number",
        "name": "Name",
        "word": "Word",
        "context": "Context",
        "not checkable": "Not checkable",
        "other": "Other",
        "number_means": "a wrong number, in digits or in words",
        "name_means": "a wrong player, team, place or day",
        "word_means": "any other word that makes the statement false",
        "context_means": "true by itself, but misleading where it stands",
        "not checkable_means": "cannot be checked with reasonable effort",
        "other_means": "any other error of fact, or nonsense",
        "kind": "Kind",
        "correction": "Correction (optional)",
        "remove": "Remove",
        "no_errors": "I have read this text and found no error",
        "finish_marks": "Press Next when you have marked every error in this text.",
        "intro": "Intro",
        "closing": "Closing",
        "page": "Page",
        "text": "Text",
        "rater": "Rater",
        "comment": "Any remarks? (optional)",
        "simulated": "Dry run: these answers are labelled as simulated.",
        "mark": (
            "Type an x in one shaded box for each question, or a number where one is asked for. Each page "
            "has its own tab."
        ),
        "only_x": "Type an x, or leave the box empty.",
        "only_count": "Type a whole number, 0 or more.",
        "send_workbook": "Thank you. Save this file and send it back.",
        "send_download": "Download your answers and send that file back.",
        "start": "Start",
        "back": "Back",
        "next": "Next",
        "download": "Download answers",
        "restore": "Continue from a downloaded file",
        "wrong_file": "That file does not hold answers to this form.",
        "differs": "That file and this browser differ in {count} of the answers.",
        "use_file": "Use the file's answers",
        "keep_here": "Keep this browser's answers",
        "skipping": "Questions still open on this page: {count}. Press Next again to leave them for later.",
        "read_only": "This copy is read-only. The answers so far are in {file}; run the cell again to go on.",
        "progress": "{done} of {total} answered",
        "complete": "Thank you, every question is answered.",
        "open_pages": "Some questions are still open on these pages:",
        "saved": "Saved",
        "saved_here": "Saved in this browser",
        "saving": "Not saved yet",
        "cannot_save": "This browser cannot keep your answers: download them before you close the page.",
        "needs_scripts": "This form needs JavaScript. Open the file in a web browser.",
    },
    "nl": {
        "title": "Beoordeling van teksten",
        "stance": "Deze tekst is bedoeld voor fans van",
        "S1": "Deze tekst is in correct Nederlands geschreven",
        "S2": "Deze tekst is gemakkelijk leesbaar",
        "S3": "De boodschap van deze tekst is mij geheel duidelijk",
        # The paper prints "Tijdens van het lezen", which is not Dutch.
        "S4": "Tijdens het lezen van deze tekst begreep ik meteen wat er stond",
        "disagree": "Oneens",
        "agree": "Eens",
        "supported": "Hoeveel feiten bevestigt de tabel?",
        "contradicted": "Hoeveel feiten spreekt de tabel tegen?",
        "grammaticality": "Welke tekst is vloeiender en grammaticaler?",
        "coherence": "Welke tekst is beter te volgen, met de feiten in een natuurlijkere volgorde?",
        "conciseness": "Welke tekst vermijdt overbodige informatie en herhaling het best?",
        "ratings_intro": (
            "Op elke pagina staan teksten over dezelfde gebeurtenis. Lees elke tekst en beantwoord de "
            "vragen eronder. Beoordeel elke tekst op zichzelf."
        ),
        "facts_intro": (
            "Op elke pagina staan de statistieken van een wedstrijd en enkele zinnen daarover. Tel per zin "
            "de feiten die de tabel bevestigt en de feiten die de tabel tegenspreekt. Een feit waarover de "
            "tabel niets zegt, telt niet mee. Beoordeel elke zin op zichzelf."
        ),
        "pairs_intro": (
            "Op elke pagina staan twee teksten over dezelfde gebeurtenis. Lees ze allebei en kies bij elke "
            "vraag de beste, ook als ze weinig verschillen."
        ),
        "errors": "Markeer elke fout in de tekst",
        "errors_intro": (
            "Op elke pagina staan de statistieken van een wedstrijd en een verslag daarvan. Markeer elke "
            "bewering die niet waar is, met zo weinig mogelijk woorden, en kies de soort. Spelling, "
            "grammatica en stijl tellen niet mee. Passen er twee soorten, kies dan de eerstgenoemde."
        ),
        "how_to_mark": "Sleep over de woorden, of tik op het eerste en het laatste. Kies daarna de soort.",
        "number": "Getal",
        "name": "Naam",
        "word": "Woord",
        "context": "Context",
        "not checkable": "Niet na te gaan",
        "other": "Overig",
        "number_means": "een verkeerd getal, in cijfers of in woorden",
        "name_means": "een verkeerde speler, ploeg, plaats of dag",
        "word_means": "elk ander woord dat de bewering onwaar maakt",
        "context_means": "op zichzelf waar, maar op deze plek misleidend",
        "not checkable_means": "niet met redelijke moeite te controleren",
        "other_means": "elke andere feitelijke fout, of onzin",
        "kind": "Soort",
        "correction": "Verbetering (niet verplicht)",
        "remove": "Verwijderen",
        "no_errors": "Ik heb deze tekst gelezen en geen fout gevonden",
        "finish_marks": "Druk op Volgende als u alle fouten in deze tekst hebt gemarkeerd.",
        "intro": "Inleiding",
        "closing": "Afsluiting",
        "page": "Pagina",
        "text": "Tekst",
        "rater": "Beoordelaar",
        "comment": "Hebt u opmerkingen? (niet verplicht)",
        "simulated": "Proefronde: deze antwoorden worden als gesimuleerd aangemerkt.",
        "mark": (
            "Typ bij elke vraag een x in één gekleurd vakje, of een getal waar daarom wordt gevraagd. Elke "
            "pagina heeft een eigen tabblad."
        ),
        "only_x": "Typ een x of laat het vakje leeg.",
        "only_count": "Typ een geheel getal, 0 of hoger.",
        "send_workbook": "Bedankt. Sla dit bestand op en stuur het terug.",
        "send_download": "Download uw antwoorden en stuur dat bestand terug.",
        "start": "Beginnen",
        "back": "Vorige",
        "next": "Volgende",
        "download": "Antwoorden downloaden",
        "restore": "Verdergaan met een gedownload bestand",
        "wrong_file": "Dit bestand bevat geen antwoorden op dit formulier.",
        "differs": "Dit bestand en deze browser verschillen in {count} van de antwoorden.",
        "use_file": "De antwoorden uit het bestand gebruiken",
        "keep_here": "De antwoorden in deze browser houden",
        "skipping": "Nog open vragen op deze pagina: {count}. Druk nogmaals op Volgende om ze later te doen.",
        "read_only": "Deze kopie is alleen-lezen. De antwoorden staan in {file}; voer de cel opnieuw uit.",
        "progress": "{done} van {total} beantwoord",
        "complete": "Bedankt, alle vragen zijn beantwoord.",
        "open_pages": "Op deze pagina's staan nog vragen open:",
        "saved": "Opgeslagen",
        "saved_here": "Opgeslagen in deze browser",
        "saving": "Nog niet opgeslagen",
        "cannot_save": "Deze browser kan uw antwoorden niet bewaren: download ze voordat u de pagina sluit.",
        "needs_scripts": "Dit formulier heeft JavaScript nodig. Open het bestand in een webbrowser.",
    },
}
