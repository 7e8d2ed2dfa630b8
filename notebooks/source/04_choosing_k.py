# %% [markdown] tags=["en"]
# # 4. Choosing k
#
# Ask k-means for seven clusters and you get seven, whatever the data. Can the data tell us what to
# ask for?
#
# **By the end you can** read an elbow curve and a silhouette, and say when not to trust them. *About
# 30 minutes.*
#
# The obvious idea is to take the $k$ with the lowest inertia. Here is the best of ten runs for each:

# %% [markdown] tags=["es"]
# # 4. Cómo elegir k
#
# Pídele siete grupos a k-means y te dará siete, sean cuales sean los datos. ¿Pueden los datos decirnos
# cuántos pedir?
#
# **Al terminar sabrás** leer una curva del codo y una silueta, y cuándo no fiarte de ellas. *Unos 30
# minutos.*
#
# Lo primero que se le ocurre a uno es tomar el $k$ de menor inercia. Esta es la mejor de diez
# ejecuciones para cada uno:

# %%
import numpy as np

import kmeans_widgets as kw

X = kw.load_dataset("elbow").points
inertias = np.array([kw.kmeans(X, k).inertia for k in range(1, 9)])
print(inertias.round())

# %% [markdown] tags=["en"]
# It just keeps falling. The *best possible* inertia always does, down to zero when every point is its
# own cluster. Single runs are another matter, because they get stuck. Here are the same $k$ with one
# random start each; find the place where a larger $k$ does worse:

# %% [markdown] tags=["es"]
# No deja de bajar. La *mejor* inercia posible siempre baja, hasta llegar a cero cuando cada punto es
# su propio grupo. Con ejecuciones sueltas es distinto, porque se atascan. Estos son los mismos $k$ con
# un solo inicio al azar cada uno; busca dónde un $k$ mayor lo hace peor:

# %%
[round(kw.lloyd(X, k, init="random", seed=6).inertia) for k in range(1, 9)]

# %% [markdown] tags=["en"]
# ## The elbow
#
# So restart, and ask a better question: *how much does one more cluster buy?* Parting two real groups
# saves a lot. Cutting one group in half saves little. Where the savings collapse, the curve bends like
# an **elbow**.
#
# **Exercise 1.** Write `savings`: for each step from one $k$ to the next, the share of the inertia
# that it removes. For `np.array([100, 40, 30])`
# that is `[0.6, 0.25]`. Then call it on `inertias` in a new cell:
# which is the last $k$ worth having?

# %% [markdown] tags=["es"]
# ## El codo
#
# Así que reinicia, y hazte una pregunta mejor: *¿cuánto se gana con un grupo más?* Separar dos grupos
# reales ahorra mucho. Partir uno por la mitad ahorra poco. Donde el ahorro se desploma, la curva se
# dobla como un **codo**.
#
# **Ejercicio 1.** Escribe `savings`: para cada paso de un $k$ al siguiente, la proporción de la inercia
# que desaparece. Para `np.array([100, 40, 30])`
# es `[0.6, 0.25]`. Luego llámala con `inertias` en una celda
# nueva: ¿cuál es el último $k$ que vale la pena?


# %% tags=["exercise"]
def savings(inertias):
    return ...


kw.check("savings", savings)

# %% [markdown] tags=["en"]
# ??? Hint
#     `inertias[:-1]` are the values before each step, and `inertias[1:]` the values after it.

# %% [markdown] tags=["es"]
# ??? Pista
#     `inertias[:-1]` son los valores antes de cada paso, e `inertias[1:]`, los de después.


# %% tags=["solution"]
def savings(inertias):
    before, after = inertias[:-1], inertias[1:]
    return (before - after) / before


# %% [markdown] tags=["en"]
# ## The silhouette
#
# A second opinion asks each point: *are you in the right cluster?* Let $a$ be its mean distance to the
# other points of its own cluster, and $b$ its mean distance to the points of the nearest other
# cluster. These are plain distances, not squared. The point's **silhouette** is
#
# $$s = \frac{b - a}{\max(a, b)} .$$
#
# Near 1 it is at home, near 0 it is on a border, and below 0 it is closer to the neighbours. Unlike
# the inertia, the mean silhouette gets worse when $k$ is too large, so we can look for its peak.
#
# **Exercise 2.** On a line, one cluster is **0, 2, 4** and the other is **8, 12**. What is the
# silhouette of the point 4?

# %% [markdown] tags=["es"]
# ## La silueta
#
# Para tener una segunda opinión, se le pregunta a cada punto: *¿estás en el grupo correcto?* Sea $a$ su
# distancia media a los demás puntos de su grupo, y $b$ su distancia media a los puntos del grupo vecino
# más cercano. Son distancias normales, sin elevar al cuadrado. La **silueta** del punto es
#
# $$s = \frac{b - a}{\max(a, b)} .$$
#
# Cerca de 1 está en su sitio, cerca de 0 está en una frontera y por debajo de 0 queda más cerca de los
# vecinos. A diferencia de la inercia, la silueta media empeora cuando $k$ es demasiado grande, así que
# podemos buscar su máximo.
#
# **Ejercicio 2.** Sobre una recta, un grupo es **0, 2, 4** y el otro es **8, 12**. ¿Cuál es la silueta
# del punto 4?

# %% tags=["exercise"]
s = ...

kw.check("silhouette-by-hand", s)

# %% [markdown] tags=["en"]
# ??? Hint
#     For $a$, average the distances from 4 to 0 and to 2. For $b$, those from 4 to 8 and to 12.

# %% [markdown] tags=["es"]
# ??? Pista
#     Para $a$, promedia las distancias del 4 al 0 y al 2. Para $b$, las del 4 al 8 y al 12.

# %% tags=["solution"]
a, b = (4 + 2) / 2, (4 + 8) / 2
s = (b - a) / max(a, b)

# %% [markdown] tags=["en"]
# ## Both at once
#
# On the left are the two curves. On the right is one bar for each point, its silhouette, sorted within
# each cluster.
#
# > **Predict, then try.**
# > 1. What will happen to the bars at $k = 5$? And at $k = 3$? Click those dots.
# > 2. Choose **uniform noise**, which has no groups. What does each curve say?
# > 3. Choose **moons**. You can see two groups. Can the silhouette?

# %% [markdown] tags=["es"]
# ## Las dos a la vez
#
# A la izquierda están las dos curvas. A la derecha hay una barra por punto, su silueta, ordenadas
# dentro de cada grupo.
#
# > **Predice y prueba.**
# > 1. ¿Qué les pasará a las barras con $k = 5$? ¿Y con $k = 3$? Haz clic en esos puntos de la curva.
# > 2. Elige **ruido uniforme**, que no tiene grupos. ¿Qué dice cada curva?
# > 3. Elige **lunas**. Tú ves dos grupos. ¿Los ve la silueta?

# %%
kw.ChooseKLab("elbow")

# %% [markdown] tags=["en"]
# ## Hints, not answers
#
# The silhouette has a peak even in noise, so compare how *high* it is for the noise and for the blobs.
# And both hints reward round,
# compact clusters, as k-means does. Real data is seldom that tidy. There are three species of penguin
# in this table, whose columns we first put on a common scale (lesson 5 says why):

# %% [markdown] tags=["es"]
# ## Son pistas, no respuestas
#
# La silueta tiene un máximo hasta en el ruido, así que compara su *altura* en el ruido y en las nubes.
# Además, las dos
# pistas premian los grupos redondos y compactos, igual que k-means, y los datos reales rara vez son tan
# ordenados. En esta tabla hay tres especies de pingüinos; antes ponemos sus columnas en una misma
# escala (la lección 5 explica por qué):

# %%
penguins = kw.standardize(kw.load_dataset("penguins"))
kw.ChooseKLab(penguins)

# %% [markdown] tags=["en"]
# No clear elbow, and the silhouette prefers 2. It is not being silly: two of the species are much
# alike, and the third is far from both. "How many groups?" can have several good answers, and often
# your purpose decides. A shop that makes three sizes of shirt wants $k = 3$, elbow or not.
#
# ## Check yourself
#
# ??? Why is there no silhouette for $k = 1$?
#     $b$ is the distance to *another* cluster, and there is none. So the silhouette can never tell you
#     that the data is one single group.
#
# ??? Your inertia curve goes up from $k = 5$ to $k = 6$. What happened?
#     The run for 6 got stuck in a local minimum. Use more restarts.
#
# ??? The curve has no clear elbow. Have you done something wrong?
#     No. It is a finding: no single $k$ stands out. The groups may overlap, or lie inside larger
#     groups, or not exist at all.
#
# ## Take-away
#
# Inertia alone cannot choose $k$. Look for the **elbow** and the **silhouette's** peak, then look at
# the clusters, and ask what they are for.
#
# ## References
#
# - P. Rousseeuw (1987). Silhouettes: a graphical aid to the interpretation and validation of cluster
#   analysis. *Journal of Computational and Applied Mathematics* 20.

# %% [markdown] tags=["es"]
# No hay un codo claro, y la silueta prefiere 2. No es un disparate: dos de las especies se parecen
# mucho, y la tercera queda lejos de ambas. «¿Cuántos grupos hay?» puede tener varias respuestas buenas,
# y a menudo decide tu propósito. Una tienda que fabrica tres tallas de camisa quiere $k = 3$, haya codo
# o no.
#
# ## Ponte a prueba
#
# ??? ¿Por qué no hay silueta para $k = 1$?
#     $b$ es la distancia a *otro* grupo, y no hay ninguno. Por eso la silueta nunca podrá decirte que
#     los datos forman un solo grupo.
#
# ??? Tu curva de inercia sube de $k = 5$ a $k = 6$. ¿Qué pasó?
#     La ejecución con 6 se atascó en un mínimo local. Usa más reinicios.
#
# ??? La curva no tiene un codo claro. ¿Hiciste algo mal?
#     No. Es un resultado: ningún $k$ destaca. Puede que los grupos se solapen, que estén dentro de
#     otros mayores o que no existan.
#
# ## Para recordar
#
# La inercia sola no sirve para elegir $k$. Busca el **codo** y el máximo de la **silueta**; después
# mira los grupos y pregúntate para qué los quieres.
#
# ## Referencias
#
# - P. Rousseeuw (1987). Silhouettes: a graphical aid to the interpretation and validation of cluster
#   analysis. *Journal of Computational and Applied Mathematics* 20.
