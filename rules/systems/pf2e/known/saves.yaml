# Features that raise the result of a save. The remaster gives most classes their own names for them.
shared:
  success: &success {kind: tag, among: [success]}
  failure: &failure {kind: tag, among: [failure]}
  disaster: &disaster {kind: tag, among: [critical_failure]}
  fortitude: &fortitude {kind: tag, among: [fortitude]}
  reflex: &reflex {kind: tag, among: [reflex]}
  will: &will {kind: tag, among: [will]}
  raise: &raise {kind: modifier, to: [degrees_raised], amount: 1}
  halve: &halve {kind: modifier, to: [damage_after_a_save], how: percent, amount: 50}

features:
  - name: Evasion
    also: [Evasive Reflexes, Natural Reflexes, Tempered Reflexes, Confident Evasion]
    text: A success on a Reflex save is a critical success.
    mechanics: [{<<: *raise, only_if: [*success, *reflex]}]

  - name: Juggernaut
    also: [Battle Hardened, Warden's Endurance, Rogue Resilience, Sacred Body, Chemical Hardiness]
    text: A success on a Fortitude save is a critical success.
    mechanics: [{<<: *raise, only_if: [*success, *fortitude]}]

  - name: Resolve
    also: [Resolute Faith, Performer's Heart, Indomitable Will, Divine Will, Agile Mind, Wild Willpower, Prodigious Will, Will of the Pupil]
    text: A success on a Will save is a critical success.
    mechanics: [{<<: *raise, only_if: [*success, *will]}]

  - name: Bravery
    text: A success on a Will save against fear is a critical success.
    left: Whenever you become frightened, it is by 1 less.
    mechanics: [{<<: *raise, only_if: [*success, *will, {kind: tag, among: [fear]}]}]

  - name: Improved Evasion
    also: [Greater Rogue Reflexes, Greater Natural Reflexes]
    text: A critical failure on a Reflex save is a failure, and a failure takes half damage.
    includes: [Evasion]
    mechanics: [{<<: *raise, only_if: [*disaster, *reflex]}, {<<: *halve, only_if: [*failure, *reflex]}]

  - name: Greater Juggernaut
    text: A critical failure on a Fortitude save is a failure, and a failure takes half damage.
    includes: [Juggernaut]
    mechanics: [{<<: *raise, only_if: [*disaster, *fortitude]}, {<<: *halve, only_if: [*failure, *fortitude]}]

  - name: Greater Resolve
    also: [Greater Performer's Heart]
    text: A critical failure on a Will save is a failure, and a failure takes half damage.
    includes: [Resolve]
    mechanics: [{<<: *raise, only_if: [*disaster, *will]}, {<<: *halve, only_if: [*failure, *will]}]
