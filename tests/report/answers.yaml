# What the template says of each result in results.yaml.
may_total:
  en: "Sales came to ¥849,564.20 in May 2026."
  zh: "2026 年 5 月，销售额为 849,564.20 元。"
all_time:
  en: "Sales came to ¥3,123,038.10 (about ¥3.12M) over all time; number of orders came to 16,326; average ticket came to ¥191.29."
  zh: "按全部时间统计，销售额为 3,123,038.10 元（约 312.30 万元）；订单数为 16,326；客单价为 191.29 元。"
year_ago:
  en: "Sales came to ¥849,564.20 in May 2026, up 24.89% from ¥680,261.20 in May 2025."
  zh: "2026 年 5 月，销售额为 849,564.20 元，较 2025 年 5 月的 680,261.20 元上升 24.89%。"
rate_change:
  en: "Refund rate came to 3.10% in May 2026, down 0.15 percentage points from 3.26% in April 2026."
  zh: "2026 年 5 月，退款率为 3.10%，较 2026 年 4 月的 3.26% 下降 0.15 个百分点。"
part:
  en: "Delivery made up 37.82% of sales in May 2026: ¥321,288.00 out of ¥849,564.20."
  zh: "2026 年 5 月，外卖占销售额的 37.82%（321,288.00 元，总体为 849,564.20 元）。"
city_parts:
  en: "Delivery share of sales by city in May 2026: Ningbo (41.18%, ¥48,505.90 out of ¥117,792.50), Hangzhou (37.59%, ¥145,842.10 out of ¥387,988.30), Suzhou (36.99%, ¥89,930.10 out of ¥243,133.80) and Xiamen (36.77%, ¥37,009.90 out of ¥100,649.60)."
  zh: "2026 年 5 月，各城市的外卖销售额占比为：宁波（41.18%，即 117,792.50 元中的 48,505.90 元）、杭州（37.59%，即 387,988.30 元中的 145,842.10 元）、苏州（36.99%，即 243,133.80 元中的 89,930.10 元）和厦门（36.77%，即 100,649.60 元中的 37,009.90 元）。"
filtered:
  en: "Sales came to ¥1,035,165.80 (about ¥1.04M) from April 10 to May 20, 2026 (channel: all but delivery)."
  zh: "2026 年 4 月 10 日至 5 月 20 日（渠道：不含外卖），销售额为 1,035,165.80 元（约 103.52 万元）。"
channels:
  en: "Sales totalled ¥3,123,038.10 (about ¥3.12M) from May 1, 2025 to May 31, 2026. By channel: dine_in (¥1.92M) and delivery (¥1.21M). Refunds totalled ¥104,334.00. By channel: dine_in (¥67,750.00) and delivery (¥36,584.00)."
  zh: "2025 年 5 月 1 日至 2026 年 5 月 31 日，销售额合计 3,123,038.10 元（约 312.30 万元）。按渠道看：堂食（191.54 万元）和外卖（120.76 万元）。退款金额合计 104,334.00 元。按渠道看：堂食（67,750.00 元）和外卖（36,584.00 元）。"
rates:
  en: "Refund rate by city in May 2026: Hangzhou (3.65%), Ningbo (3.09%), Suzhou (2.57%) and Xiamen (2.28%). Average ticket by city: Hangzhou (¥219.70), Xiamen (¥168.03), Suzhou (¥167.22) and Ningbo (¥158.75)."
  zh: "2026 年 5 月，各城市的退款率为：杭州（3.65%）、宁波（3.09%）、苏州（2.57%）和厦门（2.28%）。各城市的客单价为：杭州（219.70 元）、厦门（168.03 元）、苏州（167.22 元）和宁波（158.75 元）。"
shares:
  en: "Sales totalled ¥849,564.20 in May 2026. By city: Hangzhou (¥387,988.30, 45.67% of the total), Suzhou (¥243,133.80, 28.62% of the total), Ningbo (¥117,792.50, 13.87% of the total) and Xiamen (¥100,649.60, 11.85% of the total)."
  zh: "2026 年 5 月，销售额合计 849,564.20 元。按城市看：杭州（387,988.30 元，占 45.67%）、苏州（243,133.80 元，占 28.62%）、宁波（117,792.50 元，占 13.87%）和厦门（100,649.60 元，占 11.85%）。"
compared:
  en: "Sales totalled ¥849,564.20 in May 2026, up 1.83% from ¥834,314.00 in April 2026. By city: Hangzhou (¥387,988.30, up 13.64% from ¥341,425.90), Suzhou (¥243,133.80, down 15.51% from ¥287,768.50), Ningbo (¥117,792.50, down 15.86% from ¥139,993.60) and Xiamen (¥100,649.60, up 54.55% from ¥65,126.00)."
  zh: "2026 年 5 月，销售额合计 849,564.20 元，较 2026 年 4 月的 834,314.00 元上升 1.83%。按城市看：杭州（387,988.30 元，较 341,425.90 元上升 13.64%）、苏州（243,133.80 元，较 287,768.50 元下降 15.51%）、宁波（117,792.50 元，较 139,993.60 元下降 15.86%）和厦门（100,649.60 元，较 65,126.00 元上升 54.55%）。"
city_channels:
  en: "Sales totalled ¥849,564.20 in May 2026. The highest combinations of city and channel were Hangzhou / dine_in (¥242,146.20), Suzhou / dine_in (¥153,203.70) and Hangzhou / delivery (¥145,842.10); the lowest was Xiamen / delivery (¥37,009.90)."
  zh: "2026 年 5 月，销售额合计 849,564.20 元。按城市和渠道看，最高的依次是杭州 / 堂食（242,146.20 元）、苏州 / 堂食（153,203.70 元）和杭州 / 外卖（145,842.10 元），最低的是厦门 / 外卖（37,009.90 元）。"
year_so_far:
  en: "Sales totalled ¥2,442,776.90 (about ¥2.44M) from January 1 to June 15, 2026. By month: March 2026 (¥758,898.70), April 2026 (¥834,314.00) and May 2026 (¥849,564.20)."
  zh: "2026 年 1 月 1 日至 6 月 15 日，销售额合计 2,442,776.90 元（约 244.28 万元）。按月份看：2026 年 3 月（758,898.70 元）、2026 年 4 月（834,314.00 元）和 2026 年 5 月（849,564.20 元）。"
by_quarter:
  en: "Sales totalled ¥2,442,776.90 (about ¥2.44M) from February 1 to May 31, 2026. By quarter: Q1 2026 (¥758,898.70) and Q2 2026 (¥1,683,878.20)."
  zh: "2026 年 2 月 1 日至 5 月 31 日，销售额合计 2,442,776.90 元（约 244.28 万元）。按季度看：2026 年第 1 季度（75.89 万元）和 2026 年第 2 季度（168.39 万元）。"
by_day:
  en: "Sales by day in May 2026: 2026-05-15 (¥849,564.20)."
  zh: "2026 年 5 月，各日期的销售额为：2026-05-15（849,564.20 元）。"
running:
  en: "The running total of sales from March 1 to May 31, 2026 reached ¥2,442,776.90 by May 2026."
  zh: "2026 年 3 月 1 日至 5 月 31 日，截至 2026 年 5 月的累计销售额为 2,442,776.90 元。"
best_city:
  en: "Hangzhou had the highest sales of any city over all time: ¥1.29M."
  zh: "按全部时间统计，销售额最高的城市是杭州：128.57 万元。"
top_two:
  en: "The cities with the highest sales in May 2026 were Hangzhou (¥387,988.30) and Suzhou (¥243,133.80)."
  zh: "2026 年 5 月，销售额最高的城市依次是杭州（387,988.30 元）和苏州（243,133.80 元）。"
fastest:
  en: "The cities with the highest sales growth in May 2026 were Xiamen (¥100,649.60, up 54.55% from ¥65,126.00) and Hangzhou (¥387,988.30, up 13.64% from ¥341,425.90). The comparison is with April 2026."
  zh: "2026 年 5 月，销售额增长率最高的城市依次是厦门（100,649.60 元，较 65,126.00 元上升 54.55%）和杭州（387,988.30 元，较 341,425.90 元上升 13.64%）。对比期为 2026 年 4 月。"
best_each_month:
  en: "The cities with the highest sales in each month from March 1 to May 31, 2026 were March 2026 / Hangzhou (¥299,783.40), April 2026 / Hangzhou (¥341,425.90) and May 2026 / Hangzhou (¥387,988.30)."
  zh: "2026 年 3 月 1 日至 5 月 31 日，每个月份销售额最高的城市是：2026 年 3 月 / 杭州（299,783.40 元）、2026 年 4 月 / 杭州（341,425.90 元）和 2026 年 5 月 / 杭州（387,988.30 元）。"
tied:
  en: "delivery and dine_in tied for the highest till count of any channel over all time, at 16 each."
  zh: "按全部时间统计，结账次数并列最高的渠道是外卖和堂食，均为 16。"
tied_at_limit:
  en: "delivery had the highest till count of any channel over all time: 16. It is tied with at least one more that is not shown."
  zh: "按全部时间统计，结账次数最高的渠道是外卖：16。另有未列出的与之并列。"
passing:
  en: "2 cities had sales above ¥1,000,000 over all time: Hangzhou (¥1.29M) and Suzhou (¥1.01M)."
  zh: "按全部时间统计，销售额超过 1,000,000 元的城市有 2 个：杭州（128.57 万元）和苏州（100.93 万元）。"
none_passing:
  en: "No city had sales above ¥9,000,000 over all time."
  zh: "按全部时间统计，没有销售额超过 9,000,000 元的城市。"
no_data:
  en: "There is no data for sales in 2020, which is not the same as zero."
  zh: "2020 年，没有销售额的数据，这不等于零。"
record:
  en: "Drink 101 – name: Latte; size: L; price: 32; cups: 8,420; profit: 91,200.50."
  zh: "饮品 101 的详情：name 为 Latte；size 为 L；price 为 32；cups 为 8,420；profit 为 91,200.50。"
no_record:
  en: "No record was found for Drink 999."
  zh: "没有找到饮品 999。"
may:
  en: "The result has 4 rows: Xiamen (sales ¥100,649.60), Ningbo (sales ¥117,792.50), Hangzhou (sales ¥387,988.30) and Suzhou (sales ¥243,133.80)."
  zh: "结果共 4 行：厦门（销售额 100,649.60 元）、宁波（销售额 117,792.50 元）、杭州（销售额 387,988.30 元）和苏州（销售额 243,133.80 元）。"
freight:
  en: "Carriers: 3; parcels: 49,200; late parcels: 2,890."
  zh: "Carriers 为 3；parcels 为 49,200；late parcels 为 2,890。"
three_drinks:
  en: "The result is Latte (cups 8,420), Latte 2.0 (cups 5,130) and Oat Latte (cups 3,975)."
  zh: "结果为 Latte（cups 8,420）、Latte 2.0（cups 5,130）和 Oat Latte（cups 3,975）。"
truncated:
  en: "The result begins with id 1 (amount ¥156,405.60), id 2 (amount ¥100,077.50) and id 3 (amount ¥179,526.50)."
  zh: "结果的前几行是 id 1（amount 156,405.60 元）、id 2（amount 100,077.50 元）和 id 3（amount 179,526.50 元）。"
nothing:
  en: "The query returned no rows, which is not the same as zero."
  zh: "查询没有返回任何行，这不等于零。"
lookalike:
  en: "The result has 4 rows: Xiamen (sales ¥265,322.40), Ningbo (sales ¥588,686.70), Hangzhou (sales ¥1,335,943.70) and Suzhou (sales ¥1,037,419.30). The column sales is computed by this query, and is not the project's metric of that name."
  zh: "结果共 4 行：厦门（sales 265,322.40 元）、宁波（sales 588,686.70 元）、杭州（sales 1,335,943.70 元）和苏州（sales 1,037,419.30 元）。sales 列由本次查询自行计算，并非项目中定义的同名指标。"
cut_short:
  en: "Sales by month, city and channel from March 1 to May 31, 2026: March 2026 / Hangzhou / dine_in (¥179,526.50), March 2026 / Suzhou / dine_in (¥158,849.80) and March 2026 / Hangzhou / delivery (¥120,256.90), among others. The result is cut short, so it has no total."
  zh: "2026 年 3 月 1 日至 5 月 31 日，各月份、城市和渠道的销售额为：2026 年 3 月 / 杭州 / 堂食（179,526.50 元）、2026 年 3 月 / 苏州 / 堂食（158,849.80 元）和 2026 年 3 月 / 杭州 / 外卖（120,256.90 元）等。结果已被截断，无法给出合计。"
second_city:
  en: "Suzhou had the 2nd highest sales of any city over all time: ¥1.01M."
  zh: "按全部时间统计，销售额第 2 高的城市是苏州：100.93 万元。"
no_ninth_city:
  en: "No city is in 9th place over all time: too few have data."
  zh: "按全部时间统计，有数据的城市没有那么多，排不到第 9 名。"
