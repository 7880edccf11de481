"""The words, in both languages, in which people say what may happen to a photo. `treatment` puts them together."""

import re

from pressroom_agents.sources.request.phrases import phrases

BACK = "(?:back ?grounds?|back ?drops?|bg)"
BACK_ZH = "(?:背景|底色|底圖|後景|佈景|布景)"
_SWAP = "(?:chang|replac|swap|switch|edit|alter|touch|remov|modif|updat|redo|redraw|fix|want|need|differ)\\w*"
_ONLY = "(?:only|just|solely|merely|nothing but|nothing except|nothing other than)"
_PIXEL = "(?:original|source|real|actual|own|exact|same)"

BACKGROUND = phrases(BACK, f"{BACK_ZH}|去背|[白黑灰藍紅綠黃色明]底")

ONLY_BACKGROUND = phrases(
    f"""{_ONLY} (?:(?:want|need) (?:you )?to )?{_SWAP} (?:out )?(?:the |its |a |a new )?{BACK}(?: {_SWAP})?
    {_SWAP} {_ONLY} (?:the |its )?{BACK}|{_SWAP} (?:the |its )?{BACK} (?:only|alone)
    {BACK}[ -](?:(?:change|swap|replacement) )?only
    (?:only|nothing but|nothing except) the {BACK}(?: (?:\\w+ ){{0,3}}?{_SWAP})?|just the {BACK}
    (?:only (?:thing|change|edit|difference)|all (?:i|we) (?:want|need)(?: changed)?) (?:[\\w']+ ){{0,6}}?{BACK}
    {BACK} is (?:the only|all) (?:[\\w']+ ){{0,6}}?{_SWAP}
    (?:{_ONLY} {_SWAP}|{_SWAP} {_ONLY}) (?:what(?:'s| is) (?:behind|around)|the (?:surroundings|scene|setting))
    (?:edits?|changes?) to the {BACK} only|(?:limit|restrict|confine)\\w* (?:\\w+ ){{0,3}}to the {BACK}""",
    f"""[只僅](?:[要能需准可有做想是限]|需要|可以|允許|幫我){{0,2}}(?:(?:更換|替換|更改|修改|處理|調整|重[畫繪]
    [換改動修])掉?一?[下個]?(?:{BACK_ZH}| ?{BACK}|場景|底)|[把將]?{BACK_ZH}(?:可以|能|要)?(?:[換改動變]掉?)?|去背)""",
)
KEEP_PIXELS = phrases(
    f"""pixel[- ](?:for|by)[- ]pixel|pixel[- ](?:perfect|identical|exact|preserving)
    (?:bit|byte)[- ]for[- ](?:bit|byte)
    (?:keep|preserv|retain|us|reus|maintain)\\w* (?:[\\w']+ ){{0,3}}?pixels?|{_PIXEL} pixels
    pixels? (?:\\w+ ){{0,5}}?(?:the same|identical|unchanged|intact|untouched|preserved|kept|match)
    as (?:it was |they were |it is |originally )?(?:shot|photographed|captured|supplied|provided|uploaded)
    strict(?:ly)? (?:source[- ])?preserv\\w+|source[- ]preserving|hands off
    (?:be|stay|remain|use|keep) (?:the|my|our) (?:real|actual|original) (?:photo|photograph
    shot)(?! as (?:a |the )?reference)""",
    """原封不動|原原本本|(?:保留|保持|維持|沿用|使用|(?<!不)用)[^,]{0,6}(?:像素|畫素)|逐像素|原始?像素
    (?:像素|畫素)[^,]{0,6}(?:一致|相同|一樣|保留|不變)|嚴格保[留持]""",
)
KEEP = phrases(
    f"""untouched|unaltered|unchanged|unmodified|unedited|unretouched|intact|as[- ]is
    (?:as|how|the way) (?:it|they) (?:is|are|was|were|looks?|appears?)
    as in the (?:original|photo|picture|source)|leave (?:[\\w']+ ){{1,4}}?(?:alone|be)|le(?:ft|ave) alone
    off[- ]limits(?<!ing is off limits)(?<!ing is off-limits)
    (?:keep|kept|stay|remain|leave)\\w* (?:[\\w']+ ){{0,4}}?(?:the same(?! [b-np-z])|identical|(?<!and )original$)
    (?:be|is) identical to
    (?:keep|kept|retain|maintain|leave|stay|remain|look|be)\\w* (?:[\\w']+ ){{0,4}}?(?:exactly|precisely
    faithful(?:ly)?|true to|authentic|genuine|100%(?: original)?|100(?=%))(?: the same| as| like)?
    (?:same as|match(?:es)?) (?:in )?(?:the|my) (?:original|photo|picture|source)
    (?:the|my) (?:real|actual|genuine) (?!thing)\\w+|re-?us(?:e|ing) (?:the|my)|read-only|as you f(?:i|ou)nd
    keep (?:my|our) (?:\\w+ )?photo
    (?:keep|kept) (?:\\w+ ){{1,2}}1:1|be the (?:one (?:in|from) (?:the|my)|(?:photographed|original) one)|locked
    frozen|protected|sacred
    (?:keep|retain|lock|protect|freeze)(?= (?:the|my|this) (?:original )?\\w+(?: itself)?$)
    (?:stays|remains)$|stays? put
    preserv(?:e|ed|ing|ation)|(?:keep|retain)(?:ing)? the {_PIXEL.replace("|same", "")}|(?:be|is|are) kept""",
    """(?:保[留持]|維持|按?照|依)[^,]{0,5}?(?:原[樣狀貌圖車樣本始]|原來|original|不變|不動|現狀)|原樣|照舊
    (?<![能可要得])不[變動]$|一模一樣|完整保留|原汁原味|動不得|改不得|碰不得
    (?:直接|要|必須|就|沿)用原(?:[圖照]|[本始來]的?(?:照|圖))|原[圖照]直出|完全(?:一致|相同|一樣)
    [跟和與]原?(?:圖|照片?)[^,]{0,2}(?:一樣|相同|一致)|(?:要|用|是)實拍|用(?:我原本|我|原本)拍的|用照片[裡中上]?的
    用原始照片|保留(?=的是)|鎖定
    (?:保[留持]|維持)[^,]{0,8}(?:樣[子貌]|模樣)|怎樣就怎樣|如實|照實|忠[實於]
    (?:保留|留著|留下)(?=主體|商品|產品|本體|.{1,2}$)|保留(?:下來)?$""",
)
REDRAW = phrases(
    """re-?(?:draw(?:n|s|ing)?|drew|render(?:s|ed|ing)?|generat(?:e[sd]?|ing|ion)|paint(?:s|ed|ing)?|creat(?:e[sd]?
    ing|ion)|imagin(?:e[sd]?|ing)|styl(?:e[sd]?|ing)|interpret(?:ed|ing)?|design(?:ed|ing)?|mak(?:e|ing)|made
    do(?:ne|ing)?|buil[dt]|model(?:l?ed)?|synthesi[sz]ed?|gen)
    (?:ai[- ])?generat(?:e[ds]?|ing|ion|ive)|draw(?:n)?|paint(?= (?:it|this|the|over|a|my))|render(?:ed)?
    illustrate(?= (?:it|this|my))|synthesi[sz]ed?|from scratch
    (?:create|make|made|build) (?:a new|another|a different|up a|a fake) (?!back|bg|scene|set|white|plain)
    (?:replace|substitute|swap) (?:the|my) (?:product|subject|item)|invent\\w*|hallucinat\\w+
    ai(?![- ](?:alter|edit|generat|re|touch|look))""",
    """重新?(?:繪製|生成|產生|渲染|設計|製作|詮釋|創作|打造|[畫繪製做])|改[畫繪]|另外?畫|再畫|生成
    [畫繪](?=[成出一個])|繪製|生圖|算圖|用 ?ai|(?<=[是用])畫(?=的)|另外生|(?<=[要能准別以])畫$|(?<=[要用別])ai""",
)
RESTYLE = phrases(
    """water-?colou?r|oil painting|painting|cartoon\\w*|anime|manga|comic|sketch|illustration|line art|pixel art
    pop art|3d|claymation|drawing
    styli[sz]ed?|in the style of|(?:different|another|new) (?:angle|viewpoint|perspective|pose)
    from (?:the side|above|the rear)|(?:new|fresh) (?:version|rendering)
    (?:brand|completely|entirely|all)[- ]new (?:picture|image|photo|shot)|an? \\w+ version of
    as (?:a |the )?(?:reference|inspiration)""",
    """水彩|油畫|卡通|動漫|漫畫|素描|插畫|手繪|水墨|像素風|吉卜力|賽博龐克|畫風|全新的?(?:圖|照片|商品圖|廣告圖)
    參考這|[當為]參考|自由發揮|(?:換個?|不同|另一個|別的)的?(?:角度|視角)""",
)
_ATTRIBUTE = """red|blue|green|black|white|yellow|pink|purple|orange|brown|gr[ae]y|navy|gold|silver|matte|glossy|leather
    chrome|brass|metal|walnut|oak|velvet|transparent|striped|\\w+-shaped
    (?:tall|short|long|wid|narrow|slimm|thinn|thick|round|shini|full)er|curved|sleeveless|angle|facing
    face (?:left|right)"""
ATTRIBUTE = phrases(
    f"{_ATTRIBUTE}|(?:bigg|larg|small)er(?! in)|fabric|material|finish|shape|view|handle",
    """[色形款]|材質|[霧亮]面|皮革|金屬|木$|透明|條紋|角度|視角|[側正背]面|[俯仰]視|[改換變]成.{1,4}的$
    [改變弄調拉加][得成]?更?[高矮長短寬窄胖瘦厚薄圓]""",
)
_THE = "(?:the|this|these|my|our|its)"
# Changes to a thing's form: parts added or taken away, another side shown, another attribute wished for.
RESHAPE = phrases(
    f"""(?:rotate|flip|tilt|shorten|lengthen|widen|dye|iron|unzip)(?= {_THE} )
    make(?= {_THE} (?:\\w+ ){{1,3}}(?:{_ATTRIBUTE}|\\w+e[dr])$)|give(?= {_THE} (?:\\w+ ){{1,2}}(?:an?|more|some) )
    add (?:[\\w-]+ ){{1,4}}?(?:to|on|onto)(?= {_THE} )|(?:remove|take) (?:[\\w-]+ ){{1,3}}?(?:from|off)(?= {_THE} )
    (?:remove|swap|replace)(?= its | {_THE} \\w+'s )|(?:needs?|should have)(?= (?:its|more|fewer|an? \\w+er) )
    (?:be|needs)(?: shown in| like| a bit| dark| light| bright| pale)? (?:{_ATTRIBUTE}|bigger|smaller|wearing)
    (?:show|present)(?= {_THE} (?:\\w+ ){{1,2}}(?:from|with its|in (?:\\w+ ){{0,3}}(?:{_ATTRIBUTE}|fabric)$))""",
    "多?加(?![油工註入強])|多[一兩幾]|移除|[拿去弄拆]掉|去除|轉[向到個]|染成|弄[成得]",
)
ALTER = phrases(
    """chang(?:e[sd]?|ing)|alter(?:s|ed|ing|ations?)?|modif(?:y|ied|ying|ications?)|edit(?:s|ed|ing)?
    (?:re)?touch(?:ed|ing)?(?:[- ]ups?)?|tamper\\w*|mess(?:ing)? (?:about |around )?with
    manipulat\\w+|photoshop\\w*|airbrush\\w*|tweak\\w*|adjust\\w*|enhanc\\w+|beautif\\w+|distort\\w*
    recolou?r\\w*|reshap\\w+|transform\\w*|brighten|polish|repair|erase|differ(?:ences?)?|deviat\\w+
    (?:look|be)s? (?:any )?different|warp\\w*
    do(?:ing|ne)? anything|anything (?:done|happen)|meddl\\w+|fiddl\\w+|interfer\\w+|process(?:ed|ing)?
    affect\\w*|doctor(?:ed|ing)?|improv\\w+|filters?|fair game
    (?:remove|fix|hide)(?= (?:\\w+ ){0,2}(?:scratch|dent|logo|label|stain|chip|crack|spoon|sticker|rust|plate
    reflection))|(?:make|turn)(?= (?:the|this|my) (?:\\w+ ){1,2}(?:look|into|to face|red|blue|green|black|white|yellow
    pink|navy|gold|shin|new))|turn(?= (?:it|this) into)""",
    """更動|改動|變動|修改|更改|改變|變更|調整|修[圖飾掉補]|美化|後製|加工|編輯|p ?圖|(?<=[要別能])p(?![a-z])
    亂[搞弄來]|調色|變形|失真|走樣|竄改|處理|影響
    破壞|動手腳|做(?:任何|其他)事|(?<=[何的有])(?:不同|差[異別]|出入|落差)(?!的)|不一樣(?!的)|動到
    (?<![自活生運移互主電手感帶啟])動(?![物態作力畫漫人])|碰|改|修(?![長])|變(?!得)
    換(?=[成為個]|.{1,3}色)|(?<=[以能要准])換掉?$""",
)
# With nothing named before or after it, such a verb is about the picture, not its subject: "change it to blue".
BARE_ALTERATION = re.compile(
    r"(?:please |(?:can|could) you |請|幫我|麻煩)*(?:把?這張(?:照片|圖片?)?)?"
    r"(?:edit.*|(?:chang|process|modif|adjust|improv)\w*"
    r"(?: it| (?:this|the|my) (?:photo|picture|image))?(?: (?:to|with|by) .*)?"
    r"|[改變換](?:[成為用].*)?|(?:調整|編輯|處理|修[圖改]?|改)(?:一下)?(?:這張(?:照片|圖片?)?)?)"
)
IDIOMS = phrases(
    """(?:i(?:'ve| have)? )?changed my mind|for a change
    (?:photos?|pictures?|images?) (?:as an?|as the|for) illustrations?|draws? (?:attention|the eye)|how to \\w+
    (?:after|when|because) (?:you|it|they) re\\w+(?:ed|ew)|touch of""",
    "改天|改變主意|改主意|修圖軟體|[碰動改](?=都不)",
)

VERDICT = phrases(
    """(?:is|are|was|would be|will be|'s)(?:n't| not)? (?:\\w+ ){0,2}?(?:allowed|permitted|forbidden|prohibited
    banned|ok|okay|fine|acceptable|unacceptable|welcome|needed|necessary|unnecessary|required|optional|wanted
    important|a problem|up to you|your call|an option|no problem|a mistake|wrong|enough|sufficient|no-no|no-go
    off[- ]limits
    out of the question)
    is by no means \\w+|not (?:allowed|permitted|needed|required|necessary)
    (?:forbidden|prohibited|allowed|ok|okay|fine)$
    (?<=^ )(?:nothing|none)|(?:doesn't|does not) matter|if (?:you (?:like|want|wish|need)|need(?:ed| be)|necessary)""",
    """(?:不(?:行|可以|允許|被允許|被接受|夠|准|能接受|接受|必|用|需要|要|重要|會?介意|會?反對)
    (?:不是|並非|沒有?)?被?禁止|免了|大忌|禁忌
    沒關係|無所謂|沒問題
    無妨|沒差|也行|也可以?|都行|可以|可接受|(?:[也倒並]?不是|[亦並]?[無非]|沒什麼)不(?:行|可以?|好))(?:的做法
    [的了啦喔哦吧]{0,2})$""",
)
BARE_VERDICT = phrases(
    """no(?: way| thanks)?|nope|never|(?:absolutely|definitely|certainly|please do|do) not|(?:please )?don't
    not allowed|forbidden|no need|fine|ok|allowed""",
    "(?:絕對|當然|千萬)?(?:不行|不要|不可以?|不准|不必|不用|禁止|免了|可以|沒問題)了?",
)
CONDITION = phrases(
    "if(?! (?:you (?:like|want|wish|need)|need(?:ed| be)|necessary|possible))", "如果|要是|假如|的話|一旦|若"
)
THREAT = phrases(
    """reject\\w*|refuse|useless|unusable|(?:can't|cannot|won't|will not) (?:use|accept|pay|take)|unacceptable
    complain|misleading|fail|(?:i|we) (?:can't|cannot|won't|will not)(?! mind| object| care| complain)""",
    "退[件回貨]|不收|不能用|不接受|拒[收絕]|客訴|不合格|不算|生氣|我們?就?不(?!會?(?:介意|反對|在意))",
)

# A clause that only denies, and borrows its verb from the one before: "not the product", 「車子不行」.
DENIAL = re.compile(
    r"(?:but |and )?(?:not|never) (?:the|my|its) [\w ]{1,30}"
    r"|(?:the|my) [\w ]{1,30} (?:can't|cannot|mustn't|(?:may|must|should) not)(?: be)?"
    r"|.{1,8}(?:不行|不可以|不能|不准|不要)|不是.{1,5}"
)
# A negation cut off from its verb by an aside: "do not, for any reason, redraw it".
DANGLING = re.compile(r"(?:\b(?:not|never)|n't|^請?(?:千萬|絕對)?(?:不要|別|請勿))$")
# Forbidding these says what a drawing must not contain as often as it forbids drawing: "don't invent parts".
MAKING = re.compile("invent|hallucinat|generat|draw|create|make|生成|[畫繪]$")
GENERATING = re.compile("generat|生成")
JOINER = re.compile(r"\s*(?:(?:or|nor|and|/|、|或是?|或者|式|的|和|及|與|跟)\s*)?(?:otherwise\s*|be\s*)?")
OR_AT_END = re.compile(r"(?:\b(?:or|nor)(?: \w+)?|或是?|、)\s*$")
_EXCEPT = r"\b(?:except(?: for)?|other than|apart from|aside from|besides|(?:(?<=thing )|(?<=all ))but|outside(?: of)?)"
EXCEPTION = re.compile(rf"{_EXCEPT} .+|除了.+|.+[以之]外")
# The excepted noun, in a clause whose verb is marked \0.
EXCEPTED = re.compile(
    rf"{_EXCEPT} ((?:the|my|its|our) [^\0,]+?)(?= (?:can|may|must|should|is)\b|[\0,]|$)"
    r"|(?:^除|除了)([^\0,]+?)(?:[以之]?外|,|其[他餘它])"
    r"|([^\0,]+?)[以之]外(?=.*\0)"
)
IDENTITY = phrases(
    "same|identical|true to|faithful\\w*|recogni[sz]\\w+|different|another|not an edit",
    "一[樣致]|相同|同一|別[台款的個]|另一|認得",
)
SOLELY = re.compile(r"(?<!not )(?<!n't )\bonly\b|(?<![不要])[只僅](?!要)")
SAVE = re.compile(r"(?:other than|except|but|apart from) (?:to )?$|^除了$")
ANYTHING_GOES = phrases(
    "(?:can|may|free to) (?:do )?(?:anything|whatever)|^(?:do )?(?:anything|whatever)", "都(?:可以|行)|隨[便你意]"
)
ANYTHING_IN = re.compile(r"^ (?:anything|a thing) (?:in|on|at)\b")
PRONOUN = re.compile(r"\s*(?:it|them|him|her)\b|它")
DETERMINER = re.compile(rf"\s*{_THE}\b")
# Of a phrase such as "keep the cup exactly the same", the words that are not its object.
VERB_WORDS = re.compile(
    r"^(?!(?:keep|leave|retain|maintain|preserv|us)\w* (?:the|my|our|this|these|every|any)).*|^\w+"
    r"| (?:exactly|precisely|the same|identical|faithful|true to|100|looking|pixels?|photo).*"
)
BROUGHT_UP = re.compile(
    r" (?:is|are|looks?) (?:fine|good|great|nice|perfect)$|(?:很好|不錯|很漂亮|很棒|很美)[看了]?$|的部分$"
)
OBJECT_END = phrases(
    f"on|onto|in|into|with|against|to(?! the| its)|as|when|for|at|over|using|from|by|but|just|only|(?<!the )(?<!a )"
    f"(?:new|white|plain|gr[ae]y|black) {BACK}",
    "的(?:情況|前提)|[只僅並再後時]|[成為]|放[在到]|[把將]|(?<=[子車體品身])(?=背景)",
)
SUBJECT_START = re.compile(
    f"\\b(?:that(?= the| no)|ensure|sure)\\b|{BACK_ZH}(?:換|改|用|要)[成為]?.{{1,4}}色|\\bon an? \\w+ {BACK}"
)
