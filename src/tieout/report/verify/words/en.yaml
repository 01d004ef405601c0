# English, for the tie-out. Each key is explained in __init__.py. Phrases are in lower case and parted by "|".
cues:
  more: >-
    over and above|on top of|clear of|more|more than|higher|higher than|greater|greater than|larger|bigger|better|stronger|faster|above|ahead|ahead of|
    in front of|lead|leads|led|leading|beat|beats|beating|beaten|exceed|exceeds|exceeded|exceeding|in excess of|outsold|outspent|outspends|outscored|outnumber|outnumbers|outnumbered|
    outsell|outsells|outselling|outperform|outperforms|outperformed|outperforming|outpace|outpaces|outpaced|outpacing|
    outstrips|outstripped|outearned|out-earned|outearns|out-earns|outdid|outranks|outranked|surpass|surpasses|surpassed|
    surpassing|tops|topped|topping|overtook|edged|edged out|edges|edges out|eclipsed|bested|advantage|premium|surplus|
    extra|additional|edge|beyond|longer|pricier|costlier|dwarfs|dwarfed
  less: >-
    less|less than|fewer|fewer than|lower|lower than|smaller|weaker|worse|slower|below|behind|under|beneath|trail|
    trails|trailed|trailing|lag|lags|lagged|lagging|short|short of|shy of|fell short|falls short|fell behind|
    falls behind|fell short of|falls short of|shortfall|deficit|underperformed|underperforms|undersold|
    shorter|cheaper
  rise: >-
    up|rise|rises|rose|risen|rising|grow|grows|grew|grown|growing|increase|increases|increased|increasing|gain|gains|
    gained|climb|climbs|climbed|climbing|jump|jumps|jumped|surge|surged|soared|improved|improvement|expanded|rebounded|
    recovered|uptick|doubled|tripled|quadrupled|strengthened|skyrocketed|rocketed|spiked|spike|leapt|leaped|advanced|
    shot up|swelled|ballooned|boost|boosted|bump|upturn|upswing|upward|soaring|surging|expansion|rebound|improving|improves
  fall: >-
    down|fall|falls|fell|fallen|falling|drop|drops|dropped|dropping|decline|declines|declined|declining|decrease|
    decreases|decreased|decreasing|shrank|shrunk|shrinking|slid|slipped|dip|dipped|plunged|slumped|sank|tumbled|
    contracted|reduced|reduction|eased|easing|dipping|halved|negative growth|softened|weakened|plummeted|plunge|slump|slide|slip|
    collapsed|crashed|cratered|retreated|dwindled|downturn|downward|contraction|shrink|shrinks|slipping|sliding|worsened|
    deteriorated
  growth: growth|growth rate|change|changed|delta|uplift|yoy|mom|qoq|wow|y/y|m/m|chg
  gap: >-
    needs|need|needed|gap|difference|differ|differs|differed|diff|apart|separates|separated|separating|spread|margin of|minus|distance|
    variance|change|changed|catch|catch up|to match|to equal|to reach|draw level|subtracting|subtract
  judgement: >-
    best|worst|better|worse|strongest|weakest|stronger|weaker|fastest|slowest|faster|slower|improved|improves|improving|
    improvement|worsened|deteriorated|recovered|outperform|outperforms|outperformed|underperforms|underperformed|beat|beats
  pace: fastest|slowest|growth rate
  loss: loss|losses|lost
  versus: >-
    over and above|on top of|clear of|than|more than|less than|fewer than|higher than|lower than|greater than|vs|vs.|versus|compared|compared with|
    compared to|in comparison|relative to|against|next to|ahead of|short of|shy of|fell short of|falls short of|
    in front of|as much|as many|as much as|as many as|as large as|as high as|as big as
  beside: over|on
  from: from|since
  to: to|into|→|->|=>
  then: before|after
  arrow: →|->|=>
  between: between
  etc: part of|among others|and others|and so on
  by: by
  at: at|with|reach|reached|reaches|reaching|hit|hitting
  in: in|for|from|at|during|on|came from|comes from|went to|belongs to|belonged to|within|by
  of: of|out of|of all
  owns: "'s|'"
  is: is|are|was|were|stood at|stands at|came to|comes to|came in at|equals
  and: and|&|plus|as well as|+
  but: while|whereas|but|although|though|followed by|which|whose|where|then|because|so|yet|meanwhile
  share: >-
    share|shares|proportion|portion|percentage|fraction|slice|accounts for|accounted for|account for|accounting for|
    makes up|made up|make up|making up|represents|represented|representing|contribution|mix|pct
  ratio: ratio|multiple|divided by|factor
  total: >-
    total|totals|totalled|totaled|totalling|totaling|in total|in all|sum|sums|summed|summing|sums up|combined|together|put together|
    altogether|add up|adds up|added up|adding up|aggregate|collectively|jointly|between them|subtotal
  whole: >-
    all|across all|of all|overall|grand total|entire|whole|company|company-wide|companywide|nationwide|national|across the board|
    everything|business
  running: cumulative|running total|running|year to date|year-to-date|ytd|so far|to date
  mean: average|averages|averaged|averaging|avg|mean|on average
  median: median
  per: per|each|every|apiece|/
  each: each|every|both|all|apiece|tied
  rest: rest|remaining|remainder|other|others|everyone else|elsewhere
  except: excluding|except|apart from|aside from|other than|without|outside|besides|not counting
  aside: including|includes|unlike|not|rather than|such as|led by|driven by|thanks to|like|instead of
  highest: >-
    most often|most frequently|
    highest|largest|biggest|greatest|most|top|best|strongest|maximum|max|longest|priciest|busiest|peak|peaked|leader|fastest|best-selling|
    bestselling|top-selling|leads|led|leading|steepest|sharpest|heaviest
  lowest: lowest|smallest|least|fewest|bottom|worst|weakest|minimum|min|shortest|cheapest|quietest|slowest|trough|ranked last|ranks last|last place
  vague: >-
    one of|among the|if|would|could|may|might|whether|should|unless|expect|expected|likely|most of|most likely|
    most recent|except for|?
  range: range|ranged|ranges|ranging|varied|varies
  next: followed by|is next|are next|was next|were next|comes next|come next|came next
  sole: the only|the sole|only
  rank: rank|ranking|position|place|#|no.
  respectively: respectively|in that order
  not: not|no|non-|never|didn't|doesn't|isn't|wasn't|weren't|aren't|hasn't|no longer|neither|nor|failed to
  which: which|whose|where
  who: who|that
  pronoun: it|its|they|their|them|that region|this region|there it
  former: former
  latter: latter
  pair: both|the two|the pair|between them|these two
  these: among them|these|those|shown|listed|returned|displayed|cut off|truncated|capped|limited to|row limit|fetched
  previous: >-
    previous|prior|preceding|previously|prev|earlier|before|a year ago|a year earlier|a month ago|a month earlier|
    previous period|prior period|last period|previous month|prior month|previous quarter|prior quarter|previous week|
    prior week|previous day|month before|quarter before|week before|day before|period before|same period
  year_ago: >-
    yoy|y/y|year over year|year-over-year|year on year|year-on-year|a year ago|a year earlier|previous year|prior year|
    year before|same period last year|same month last year|same quarter last year
  periodic: >-
    yoy|y/y|mom|m/m|qoq|wow|year over year|year-over-year|year on year|year-on-year|month over month|month-over-month|
    month on month|month-on-month|quarter over quarter|quarter-over-quarter|quarter on quarter|quarter-on-quarter|
    week over week|week-over-week|week on week|week-on-week
  recent: last month|last year|last quarter|last week|yesterday
  current: >-
    this month|this year|this quarter|this week|this period|today|current|latest|now|current month|current year|
    current quarter|current week
  until: as of|as at|through|until|till|up to|up until|since|before|after|ending|ended|starting|dated
  until_after: and before|and earlier|or earlier|and later|or later|onward|onwards|to date|to now|to today|to the present
  full_year: full year|full-year|whole year|entire year
  duration: >-
    second|seconds|minute|minutes|hour|hours|day|days|week|weeks|month|months|quarter|quarters|year|years|consecutive|
    straight|daily|weekly|monthly
  clock: second|seconds|minute|minutes|hour|hours
  limit: threshold|cut-off|cutoff|limit|floor|ceiling
  last: last|past|next|previous|prior|recent|first|trailing|within
  id: >-
    #|no.|id|number|step|section|table|figure|fig.|chart|note|item|point|page|query|version|option|finding|sku|code|
    row|line|part|slide|appendix|footnote|insight|takeaway|ref
  rows: row|rows|record|records|result|results|entries|lines|groups
  slice: first-time|elderly
  blank: unknown|none|null|blank|unspecified|unassigned|missing|n/a|no value
  rate: rate|ratio|pct|percent|percentage|margin|%
  key: id|no|code|key|sku|year|month|quarter|week|day|hour|weekday|dow|rank|ranking|rn|zip|phone
  the: the|the only|the sole
  article: the|a|an|that of|those of|just|only|exactly|precisely|also|still|even|roughly speaking
  about: about|around|approximately|approx|approx.|roughly|circa|some|~|≈|close to|an estimated
  nearly: nearly|almost
  over: over|more than|no less than|no fewer than|above|at least|exceeded|exceeds|exceed|exceeding|in excess of|topped|north of|greater than|higher than|surpassed|upwards of|>|>=|≥
  under: under|not more than|less than|fewer than|below|at most|shy of|short of|no more than|lower than|<|<=|≤
  inclusive: at least|at most|no less than|no fewer than|no more than|not more than|>=|<=|≥|≤
  about_after: or so
  over_after: or more|or above|and above|and up|plus
  under_after: or less|or fewer|or below
  neutral: >-
    more or less|in short|up next|broken down|breaks down|break down|drill down|ended up|racked up|rang up|wrapped up|totted up|clocked up|notched up|chalked up|
    picked up|takes up|took up|shown above|shown below|table above|table below|chart below|chart above|see below|
    listed above|listed below|top line|top-line|bottom line|fall into|falls into|fell into|fall under|falls under|on top of that|on top of this|follow up|sign up|signed up|what's more
measures:
  sales: sales|sale|revenue|revenues|turnover|gmv|gross merchandise value|gross merchandise volume|takings|income|sales amount|sales value|sales revenue
  refunds: refund|refunds
  profit: profit|profits
  cost: cost|costs|fee|fees|expense|expenses
  price: price|prices
  money: amount|amounts|value|worth|spend|spending
  orders: order count|number of orders|order volume|order total count
  units: quantity|qty|sales volume
  people: customer count|number of customers|headcount
  count: most often|most frequently|count|cnt|num|number of
counters:
  orders: order|orders|transaction|transactions|purchases|deals
  units: unit|units|items|pieces|pcs
  people: people|persons|customer|customers|user|users|buyer|buyers|clients|members|shoppers
hints:
  sales: >-
    sold|sell|sells|selling|outsold|outsell|outsells|outselling|brought in|brings in|bringing in|earned|earns|earning|
    grossed|took in|pulled in|turned over|spent|best-selling|top-selling
  orders: ordered
  units: sold|sell|sells|selling|outsold|outsell|outsells|outselling|best-selling|top-selling
currencies:
  USD AUD CAD HKD NZD SGD TWD MXN ARS CLP COP BRL: $|dollar|dollars
  CNY JPY: ¥
  USD: us$|usd|us dollars
  CNY: cn¥|cny|rmb|yuan
  EUR: €|eur|euro|euros
  GBP: £|gbp|pounds
  JPY: jpy|yen
  HKD: hk$|hkd
  AUD: a$|aud
  CAD: c$|ca$|cad
  SGD: s$|sgd
  TWD: nt$|twd
  CHF: chf|francs
  INR: ₹|inr|rupees
  KRW: ₩|krw
grains: {day: day, week: week, month: month, quarter: quarter, year: year}
durations: days|hours|minutes|seconds|duration
measured_in: kg|cm|km|lb|lbs|mb|gb|ms
prepositions: in|for|from|at|during|on|by|among|amongst|via|using|before|after|through|within|across|came from|comes from|went to
ordinary: >-
  i|we|us|you|he|she|him|our|ours|your|my|this|his|her|here|there|what|how|when|why|such|same|another|any|many|much|few|
  several|own|itself|themselves|everyone|everybody|nobody|one|ones|be|been|being|has|have|had|do|does|did|done|will|can|
  cannot|must|as|or|out|off|back|again|away|too|very|quite|rather|somewhat|far|well|alone|already|once|now|ever|always|
  often|else|instead|thus|therefore|hence|however|moreover|furthermore|nevertheless|nonetheless|otherwise|overall|
  despite|given|across|among|amongst|via|throughout|along|alongside|amid|toward|towards|upon|versus|near|close|yes|ok|
  s|re|ve|ll|d|t|let|please|sql|excel|csv|utc|kpi|tl|dr|
  take|took|taken|make|made|generate|post|record|book|deliver|produce|log|achieve|contribute|reach|see|saw|seen|show|
  shown|collect|handle|process|serve|get|got|bring|brought|come|came|go|went|gone|run|ran|hold|held|stand|stood|sit|sat|
  drive|drove|driven|draw|drew|drawn|give|gave|receive|register|report|yield|net|bank|rake|rack|ring|rang|pull|put|
  add|amount|account|number|clock|notch|tally|land|end|finish|start|begin|began|open|remain|stay|keep|kept|look|work|
  turn|move|carry|carried|cover|capture|claim|command|dominate|boast|manage|secure|attract|accumulate|realize|realise|
  place|rank|follow|base|use|count|measure|calculate|compute|find|found|list|contain|consist|comprise|span|indicate|
  suggest|mean|say|said|tell|note|appear|seem|split|spread|break|broken|sort|exclude|include|match|meet|met|perform|
  answer|result|summary|overview|breakdown|analysis|insight|finding|highlight|conclusion|observation|headline|
  data|database|dataset|sample|set|selection|catalog|catalogue|collection|library|inventory|file|system|ledger|
  figure|metric|statistic|stat|indicator|volume|level|size|scale|sum|mark|line|trend|pace|momentum|picture|
  performance|performer|contributor|driver|earner|seller|spender|winner|player|laggard|standout|activity|demand|
  period|time|timeframe|window|date|lifetime|history|life|season|stretch|interval|phase|moment|point|
  term|basis|context|reference|comparison|contrast|perspective|fact|general|particular|addition|detail|case|example|
  instance|way|side|front|part|half|respect|regard|question|scope|view|order|position|spot|rear|pack|field|board|
  group|team|firm|chain|platform|portfolio|network|organization|organisation|operation|enterprise|market|trade|shop|
  store|outlet|branch|location|site|area|territory|region|segment|category|class|type|kind|tier|bucket|cohort|
  title|entry|thing|name|individual|unique|distinct|different|separate|single|various|respective|corresponding|
  gross|full|complete|actual|absolute|relative|raw|real|exact|final|grand|global|worldwide|main|major|primary|key|
  valid|paid|successful|effective|eligible|qualify|qualified|relevant|applicable|available|known|associated|related|
  daily|annual|yearly|calendar|fiscal|typical|common|popular|frequent|rare|high|low|big|small|large|little|long|wide|
  narrow|strong|weak|solid|healthy|good|great|poor|fine|modest|mere|slight|steady|stable|flat|sharp|clear|huge|massive|
  hefty|whopping|impressive|remarkable|notable|significant|substantial|considerable|sizable|sizeable|robust|decent|
  respectable|staggering|stellar|outstanding|excellent|meager|meagre|tiny|slim|comfortable|distant|similar|identical|
  equal|further|busy|busiest|quiet|slow|fast|heavy|light|soft|profitable|lucrative|valuable|productive|
  consolidated|accumulated|attributable|responsible|recognized|official|recent|reported|nominal|money|monetary|financial|
  physical|commercial|geographic|topline|proceeds|receipts|billings|intake|haul|output|throughput|pie|piece|chunk|bulk|majority|
  margin|gap|factor|distance|length|neighborhood|ballpark|vicinity|ground|row|column|cell|chart|graph|
  movie|paper|article|publication|appearance|credit|listing|employee|staff|worker|visit|product|ticket|booking|
  invoice|payment|deal|event|occurrence|occasion|copy|option|genre|state|province|nation|country|city|town|
  channel|brand|vendor|supplier|provider|division|department|zone|district|home|resident|inhabitant|race|lion|later|busier|
  win|won|write|wrote|written|send|sent|build|built|leave|left|catch|caught|pay|bought|ladder|leaderboard|table|
  storefront|reseller|retailer|distributor|dealer|merchant|vertical|unit|franchise|warehouse|office|venue|label|model|
  merchandise|goods|stock|basket|cart|checkout|bill|receipt|shipment|subscriber|patron|guest|consumer|purchaser|holder|
  membership|program|programme|scheme|status|rating|grade|band|bracket|lineup|roster|slate|assortment|footprint|
  flag|tag|classify|classified|categorize|categorise|designate|consider|deem|identify|identified|assign|enroll|enrol|
  fulfil|fulfill|settle|confirm|finalize|issue|incur|accrue|amass|garner|fetch|gather|raise|earn|charge|transact|
  track|locate|situate|reside|live|belong|offer|feature|host|support|maintain|retain|operate|employ|observe|
  dominant|principal|chief|core|flagship|star|prime|premier|foremost|favorite|favourite|loyal|hot|bright|tough|
  sluggish|lackluster|lacklustre|subdued|muted|brisk|bumper|banner|blockbuster|exceptional|extraordinary|
  moderate|marginal|minor|negligible|minimal|vast|enormous|immense|tidy|handsome|cool|whole|entire|combined|
  exist|present|ongoing|underlying|resulting|estimated|approximate|precise|accurate|correct|definitive|verified|
  request|specify|specified|select|chosen|mention|aforementioned|above|analyze|analyse|examine|review|query|queried
numerals:
  {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
   twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
   twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
scales:
  {hundred: 2, thousand: 3, thousands: 3, k: 3, grand: 3, ten thousand: 4, ten-thousand: 4, w: 4, wan: 4, lakh: 5,
   million: 6, millions: 6, m: 6, mm: 6, mn: 6, mil: 6, mln: 6, crore: 7, hundred million: 8, billion: 9, billions: 9,
   b: 9, bn: 9, trillion: 12, tn: 12}
units:
  percent: "%|percent|per cent|pct"
  points: percentage point|percentage points|percentage-point|point|points|pp|ppt|ppts|pts|p.p.
  basis_points: basis point|basis points|bp|bps
  permille: ‰
  times: times|x|×|fold|-fold
negative: "-|−|negative "
fractions:
  {half: 1/2, a half: 1/2, a third: 1/3, one third: 1/3, one-third: 1/3, two thirds: 2/3, two-thirds: 2/3,
   a quarter: 1/4, one quarter: 1/4, one-quarter: 1/4, three quarters: 3/4, three-quarters: 3/4, a fifth: 1/5,
   one fifth: 1/5, one-fifth: 1/5, two fifths: 2/5, two-fifths: 2/5, three fifths: 3/5, a tenth: 1/10, one tenth: 1/10,
   one-tenth: 1/10, halved: 1/2}
multiples:
  {twice: 2, double: 2, doubled: 2, doubling: 2, triple: 3, tripled: 3, tripling: 3, thrice: 3, quadruple: 4, quadrupled: 4,
   twofold: 2, threefold: 3, fourfold: 4, fivefold: 5, sixfold: 6, sevenfold: 7, eightfold: 8, ninefold: 9, tenfold: 10}
ordinals:
  {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10,
   runner-up: 2, runner up: 2, next: 2}
months:
  {january: 1, jan: 1, february: 2, feb: 2, march: 3, mar: 3, april: 4, apr: 4, may: 5, june: 6, jun: 6, july: 7,
   jul: 7, august: 8, aug: 8, september: 9, sept: 9, sep: 9, october: 10, oct: 10, november: 11, nov: 11,
   december: 12, dec: 12}
dates:
  - '{year}[-/.]{month}[-/.]{day}(?:[t ]{clock})?'
  - '{month}/{day}/{year}'
  - '{day}[/.]{month}[/.]{year}'
  - '{year}[-/]{month}'
  - '{month}/{year}'
  - '(?P<month>0[1-9]|1[0-2])[-/](?P<day>[0-2]\d|3[01])(?![,.]?\d|%)'
  - '(?:fy ?)?{year}[- ]?q{quarter}'
  - 'q{quarter}(?:[- /]?(?:of )?(?:fy ?)?{year})?'
  - '(?P<quarter>first|second|third|fourth|[1-4](?:st|nd|rd|th))[- ]quarter(?: (?:of )?{year})?'
  - '{year}[- ]?h(?P<half>[12])'
  - 'h(?P<half>[12])(?: {year})?'
  - '(?P<half>first|second)[- ]half(?: (?:of )?{year})?'
  - '{named_month}\.? {day}(?:st|nd|rd|th)?(?![,.]?\d|%| ?(?:orders|units))(?:,? {year})?'
  - '{named_month}\.? {day} ?[-–] ?(?P<last_day>\d\d?)(?:,? {year})?'
  - '{day}(?:st|nd|rd|th)? (?:of )?{named_month}(?:,? {year})?'
  - '{day}(?:st|nd|rd|th)? ?(?:[-–]|to) ?(?P<last_day>\d\d?)(?:st|nd|rd|th)? (?:of )?{named_month}(?:,? {year})?'
  - '{named_month}(?:\.?,? (?:of )?{year})?'
  - '{year} {named_month}'
  - '(?:fy|cy|fiscal|year) ?{year}'
places:
  first: ['(?:top|best|largest|biggest|leading|highest|first)[- ]?{count}', '{count} (?:largest|biggest|best|top|leading|highest|strongest)']
  last: ['(?:bottom|worst|lowest|smallest)[- ]?{count}', '{count} (?:smallest|lowest|worst|weakest)']
  nth:
    - '{ordinal}[- ](?:place|placed|ranked|highest|largest|biggest|best|most|strongest|position|spot)'
    - '(?:ranks?|ranked|ranking|placed|finished|came|comes|sits)(?: in| at)? {ordinal}'
    - '(?:ranks?|ranked) (?:#|no\. ?|number )?{digits}'
    - '(?<=is ){ordinal}(?![- ](?:quarter|half))'
    - '(?<=was ){ordinal}(?![- ](?:quarter|half))'
    - '(?:#|no\. ?)(?P<count>\d\d?)'
    - '(?P<count>\d+)(?:st|nd|rd|th)'
    - '(?P<count>runner[- ]up)'
    - '(?<=is )number (?P<count>one|two|three|\d)'
  nth_last: ['{ordinal}[- ](?:lowest|smallest|worst|weakest|to last|last)']
skipped:
  - '{clock}(?: ?[ap]m)?'
  - '\d\d? ?[ap]\.?m\.?'
  - 'https?://[!-~]+'
  - '(?:week|wk|w|day) ?\d\d?(?![,.]?\d|%)'
  - '\[\^?\d\d?\]'
  - 'utc ?[+-]\d\d?(?::\d\d)?'
  - 'v\d+(?:\.\d+)+'
  - '\d+(?:\.\d+){2,}(?<!\.\d{3})'
  - '\d+\*+\d+'
  - '24/7'
  - '(?<=\d):1(?![.,]?\d)'
