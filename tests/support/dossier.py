"""An investigator with every part of the sheet filled in."""

DOSSIER = {
    "profession": "Detective privado",
    "age": "41",
    "nationality": "Irish",
    "home_town": "Boston",
    "description": "Tall, grey at the temples, and never out of a coat that was good in 1924.",
    "level": 2,
    "experience": 140,
    "virtues": "Keeps his word.",
    "vices": "Rye, and the horses.",
    "contacts": "Sergeant Dolan, Ninth Precinct, who owes him one.\nMae, on the Herald's switchboard.",
    "biography": "Twelve years a policeman, until he arrested an alderman's nephew. He has an office over a laundry.",
    "counters": {"Police attention": 2},
}
BELONGINGS = {
    "salary": 1000,
    "savings": 2450.5,
    "goods": 9000,
    "carried": ["Licence", "Hip flask", "Skeleton keys"],
    "at_home": ["Ford Model A", "His old badge"],
}
SAM = {
    "id": "sam",
    "name": "Sam Corrigan",
    "owners": ["ana"],
    "max_hp": 52,
    "attributes": {"vigor": 55, "dexterity": 70, "insight": 75, "charisma": 50, "luck": 45},
    "skills": {
        **{"shooting": 65, "fighting": 58, "perception": 72, "surveillance": 60, "driving": 45},
        **{"stealth": 54, "persuasion": 41, "first_aid": 33, "gambling": 38, "academics": 30},
    },
    "talents": ["Callejeo", "Interrogatorio", "Huellas Dactilares", "Jerga Policial", "Balística", "Tozudo"],
    "weapons": [
        {"id": "colt", "name": ".38 revolver", "damage": "2d10", "capacity": 6, "point_blank": 3, "range": 15},
        {"id": "cosh", "name": "Cosh", "damage": "1d6"},
    ],
    "dossier": DOSSIER,
    "belongings": BELONGINGS,
    "notes": "The widow lied about the key.",
    "gm_notes": "Dolan is on Marchetti's payroll.",
}
