"""An adventure as a GM keeps it in Obsidian, an edited version of that, and the same as a word processor copies it."""

NOTES = """\
---
tags: [hardboiled, caso]
estado: borrador
---
# El último tranvía

## Resumen
Al cobrador [[Tomás Ibarra]] lo tiró del tranvía el [[Sargento Quiroga]].

## Horario
| Hora | Suceso |
|---|---|
| 23:40 | Sale el último tranvía |
| 00:15 | Quiroga sube en marcha |

## PNJs

### Sargento Quiroga
*Silba cuando miente.*

| VIG | DES | PER | CAR | SUE | PV |
|---|---|---|---|---|---|
| 70 | 50 | 45 | 35 | 40 | 60 |

**Habilidades:** Disparar 60%, Pelear 65%
**Armas:** Revólver .38 (2d10), porra (1d6)

### Nieves Ibarra
Alias:: La taquillera
VIG 30 DES 60 PER 75 CAR 65 SUE 50 PV 32
Persuasión 70%, Conducir 40%
- Calla: que vio subir al sargento

## Escena 1: Las cocheras

> [!quote] Leer en voz alta
> Huele a grasa y a lluvia.

### Pistas
- **Un botón de latón** (Recogida de Pruebas o Percepción): entre dos asientos. Lleva a [[#Escena 2: La pensión]].
- **El freno forzado** (Química): alguien lo untó de sebo. %%Fue Quiroga%%

### Si preguntan al capataz
Por dos pesetas enseña el parte.

> [!secret] Solo DJ
> El capataz cobra de Quiroga.

## Escena 2: La pensión

### La libreta
Dotes: Análisis de Documentos

> Diez pagos a «Q.», firmados por [[Don Anselmo|el Casero]]. %%Q. es Quiroga%%

> [!warning]- Nota DJ
> Si se la llevan, arde la pensión.
"""

EDITED = (
    NOTES.replace("Pelear 65%", "Pelear 75%")
    .replace("Por dos pesetas", "Por un duro")
    .replace("## Horario", "Nadie lo sabe aún.\n\n## Horario")
)

HTML = """\
<meta charset="utf-8"><style>p { margin: 0 }</style><b style="font-weight:normal" id="docs-internal-guid-1">
<h1 class="title"><span>El último tranvía</span></h1>
<h2>Resumen</h2><p>Al cobrador Tomás Ibarra lo tiró del tranvía el Sargento&nbsp;Quiroga.</p>
<p style="display:none">Un borrador oculto.</p>
<h2>PNJs</h2>
<h3>Sargento Quiroga</h3><p><i>Silba cuando miente.</i></p>
<table><tr><td><p>VIG</p></td><td>DES</td><td>PER</td><td>CAR</td><td>SUE</td><td>PV</td></tr>
<tr><td><p>70</p></td><td>50</td><td>45</td><td>35</td><td>40</td><td>60</td></tr></table>
<p><span style="font-weight:700">Habilidades:</span> Disparar 60%, Pelear 65%</p>
<p><b>Armas:</b> Revólver .38 (2d10), porra (1d6)</p>
<h3>Nieves Ibarra</h3><p>Alias: La taquillera<br>VIG 30 DES 60 PER 75 CAR 65 SUE 50 PV 32</p>
<h2>Escena 1: Las cocheras</h2><blockquote>Huele a grasa y a lluvia.</blockquote>
<h3>Pistas</h3><ul>
<li><span style="font-weight:700">Un botón de latón</span> (Recogida de Pruebas o Percepción): entre dos asientos.</li>
<li><b>El freno forzado</b> (Química): alguien lo untó de sebo.</li></ul>
<h3>Si preguntan al capataz</h3><p>Por dos pesetas enseña el parte.</p>
<blockquote>El capataz cobra de Quiroga.</blockquote>
<h2>Escena 2: La pensión</h2>
<h3>La libreta</h3><p>Dotes: Análisis de Documentos</p>
<blockquote>Diez pagos a «Q.», firmados por el Casero.</blockquote>
<p>Si se la llevan, arde la pensión.</p></b>
"""
