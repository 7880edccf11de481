"""A brief about a made-up ferry line, with three short model-written sources."""

from random import Random

NOTES = """\
# The Orlen Sound ferry line

## Origins

The line has its origins in a mail boat that first crossed the sound in 1931. The county bought it in 1974 and has run
it as a public service since. Its first car deck came into use in 1981.

## Harbour

The harbour at Orlen has 3 berths and a waiting hall for 220 people. Dredging in 2019 deepened the approach to
7.5 metres. A breakwater shelters the outer berth from westerly swell.

## Fleet

The fleet carries up to 640 passengers at a time. Its newest vessel runs on batteries and charges in 25 minutes. The
oldest vessel is kept in reserve for the summer peak.

## Routes

The longest of the routes takes 55 minutes and calls at two islands. The shortest takes 12 minutes and runs every half
hour. Sailings stop when the wind passes gale force.

## Fares

Adult fares start at $6.50 for a single crossing. Island residents pay half, and children travel free. Fares cover 62%
of the running costs, and the county pays the rest.

## Crews

The crews number 84 people in summer. Before each crossing the mate checks the weather, loads the vehicles, counts
the passengers and reports to the harbour office. Training takes place in winter.
"""
PASSENGERS = "Year,Passengers\n2019,412000\n2020,268000\n2021,335000\n2022,421000\n2023,447000\n2024,468000\n"
FUEL = "Year,Diesel (tonnes)\n2019,910\n2020,720\n2021,790\n2022,655\n2023,480\n2024,395\n"
REQUEST = "Explain how the ferry line works. Chart passengers and diesel by year, and draw a diagram of a crossing."


def write_brief(folder, sections=3, words=300, request=REQUEST, front="", variant=None):
    """Jobs with different variants share no file, so nothing read or drawn for one can serve another."""
    (sources := folder / "sources").mkdir(parents=True, exist_ok=True)
    for name, text in {"notes.md": NOTES, "passengers.csv": PASSENGERS, "fuel.csv": FUEL}.items():
        if variant:
            figure = str(Random(variant).randrange(300, 900))
            text = text.replace("640", figure).replace("412000", f"{figure}000").replace("910", figure)
        (sources / name).write_text(text)
    (brief := folder / "brief.md").write_text(
        f"---\nwords: {words}\nsections: {sections}\nsources: sources/\n{front}---\n{request}\n"
    )
    return brief
