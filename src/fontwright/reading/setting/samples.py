"""What a reader compares two settings in. These model-written texts are never timed, so they may come again."""

SAMPLES = {
    "en": (
        "I left Illingworth on the 11th of April with one bag and a map that was older than the road. By noon the "
        "hills had closed in, and a farmer mending a wall told me to keep the river on my left. It was good advice, "
        "though he forgot to mention that there were two rivers.",
        "The bakery opens at six, but the smell arrives an hour earlier. People who would never admit to hurrying "
        "walk a little quicker as they turn the corner. Inside, nobody reads the labels. They point, they pay, and "
        "most have eaten the crust before they reach the door.",
        "A heron can stand so still that the fish take it for a post. It watches the shallow water for minutes on "
        "end, with its neck folded like a spring. Then it strikes, swallows, and goes back to being a post, looking "
        "faintly offended that anyone saw it move.",
        "My aunt kept 41 clocks, and no two of them agreed. Midnight took about a quarter of an hour to pass through "
        "her house, beginning in the hall and ending in the attic. Guests slept badly the first night. After a week "
        "they could not sleep anywhere else.",
        "The night train stops at a village where nobody ever gets on. The guard steps down all the same, looks up "
        "and down the empty platform, and waves his lamp. He says that the timetable is a promise, and that one "
        "winter somebody will be very glad he kept it.",
    ),
    "de": (
        "Ich verließ Illingen am 11. April mit einer Tasche und einer Karte, die älter war als die Straße. Gegen "
        "Mittag riet mir ein Bauer, den Fluss immer links zu lassen. Das war ein guter Rat. Er vergaß nur zu "
        "erwähnen, dass es zwei Flüsse gab.",
        "Die Bäckerei öffnet um sechs, doch der Duft ist eine Stunde früher da. Wer um die Ecke biegt, geht ein "
        "wenig schneller. Drinnen liest niemand die Schilder. Man zeigt, man zahlt, und die Kruste ist meist schon "
        "vor der Tür gegessen.",
        "Ein Reiher kann so still stehen, dass die Fische ihn für einen Pfahl halten. Minutenlang schaut er ins "
        "flache Wasser, den Hals gespannt wie eine Feder. Dann stößt er zu, schluckt und wird wieder zum Pfahl, als "
        "wäre nichts gewesen.",
        "Meine Tante besaß 41 Uhren, und keine zwei waren sich einig. Die Mitternacht brauchte eine Viertelstunde "
        "durch ihr Haus, vom Flur bis zum Dachboden. Gäste schliefen anfangs schlecht. Nach einer Woche schliefen "
        "sie nirgends sonst mehr gut.",
        "Der Nachtzug hält in einem Dorf, in dem nie jemand einsteigt. Der Schaffner tritt trotzdem hinaus und "
        "schwenkt seine Lampe. Ein Fahrplan sei ein Versprechen, sagt er, und in irgendeinem Winter werde jemand "
        "sehr froh darüber sein.",
    ),
}


def sample(language: str, number: int) -> str:
    """For the choice of that number, from 1."""
    return SAMPLES[language][(number - 1) % len(SAMPLES[language])]
